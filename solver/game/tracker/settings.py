"""Every tuned number of the tracker. A cost is a negative log probability."""

# The prior: what each step from one record to the next costs.
SEEN_PLAY = 3.5  # a draw, take or discard whose card shows
UNSEEN_PLAY = 0.5  # one that shows nothing, such as a pass or the opponent's draw
UNKNOWN_CARD = 1.0  # added for a card of the play that was missed
MISSED_DISCARD = 9.0  # added for a discard that a watched pile has never shown
TAKE_BACK = 4.0  # the last play never happened
MISREAD_SUIT, MISREAD_RANK, MISREAD_BOTH = 7.5, 13.0, 20.0  # a card of the record is another
OTHER_DEALER = 4.0  # the deal did not pass as the rules say
CHANGED_SINCE_DEALT = 2.0  # a turn was played while the first hand added up
JUST_DEALT = 0.6  # a game's first hand is seen from its start, and not joined part-way
PHOTO_IN_THEIR_TURN = 8.0  # a photo is taken between their draw and their discard
MAX_NEW_TURNS = 2  # in one step. After more than that, the deal is joined anew

# The likelihood: how well a card that is seen in a zone fits its place in the record.
#                   hand  other  upcard  beneath
FIT_HELD =         (1.00, 1.00,  0.10,   0.30)  # fmt: skip
FIT_TOP =          (0.10, 1.00,  1.00,   0.60)  # fmt: skip
FIT_BURIED =       (0.03, 1.00,  0.08,   1.00)  # fmt: skip
FIT_ELSEWHERE =    (0.02, 1.00,  0.02,   0.25)  # fmt: skip
FIT_UNKNOWN_PLACE = 0.4  # where the record has a card, but does not know which
FIT_UNNAMED = 0.5  # for what is left of a card's chances after its listed names and zones
VANISHED = 2.5  # the cost of a held card that was in view, and is missing from a whole hand
NOT_EMPTY = 0.8  # the cost of a pile that looks empty, and is not: an arm may cover it
NOT_EMPTY_IN_A_PHOTO = 8.0  # for the whole photo, which is taken with no arm in the way
NOT_LONE = 0.5  # the cost of a pile that looks like one card, in a deal joined part-way
OBSERVATIONS_PER_SECOND = 4  # frames in a row are not independent, so they are weighed by time
MAX_FRAME_SECONDS = 0.35

# The beam search.
BEAM_WIDTH, BEAM_COST = 16, 25.0  # hypotheses kept, and how far behind they may be
EXPANDED = 4  # the best hypotheses, from which moves are proposed
MISFIT = NOT_EMPTY  # the cost of a frame at which they are
MIN_GAIN = 0.1  # by which a proposal must lower that cost
MIN_CHANCE = 0.3  # that a card is in a zone, for a move to be proposed with it
MIN_CHANCE_OF_DISCARD = 0.75  # the same for a card on the pile that has not come from my hand
COMMIT_LEAD, RIVAL_LEAD = 3.0, 2.0  # over the record, and over any other hand
ASK_WITHIN = 3.0  # explanations of a photo that are as close as this are a question

# In seconds.
CONFIRM_SECONDS = 0.3  # of sure readings, before a card is believed to be in a hand
SETTLE_SECONDS = 0.35  # without a change, before collected cards are a hand
FORGET_SECONDS = 0.9  # of whole hands without a collected card
STALE_SECONDS = 2.0  # unseen, before a card no longer counts as in view
UNWATCHED_SECONDS = 3.0  # out of view, before the pile may have had a card unseen
AWAY_SECONDS = 2.8  # with no cards in view, after which the next ones start another hand
DOUBT_SECONDS = 1.5  # of doubt, before the player is asked
REPEAT_SECONDS = 0.08  # within which a frame that shows the same again is not weighed by itself
REPLAY_SECONDS = 60.0  # of frames, kept for a first hand that is slow to add up

# In cards.
MIN_CONFIRMING_CHANCE = 0.75  # a reading that is less sure counts against its card
MIN_KNOWN = 5  # of my cards in a frame, for it to be of my hand
MIN_SIZING = 7  # cards in a frame, for it to count towards the size of the hand
MAX_NEW_NEAR, MAX_NEW_FAR = 2, 5  # unknown cards on each side of a frame that is of this deal
# Two deals share two cards on average, and six or more once in 400.
SHARED_BY_CHANCE, MAX_SHARED = 3, 5
MIN_DEADWOOD_DEALT = 22  # about one hand in a hundred is dealt with less
