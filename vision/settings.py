"""The thresholds that can be tuned in reading a photo. docs/reading.md says how they were chosen.

A gap is the distance from the middle of an index's rank to that of its pip: the unit of size for
an index. A card is about 7 gaps wide and 9 long. A pass is one run of the detector, and its length
is the number of pixels to which the photo's longer side is scaled for it.
"""

HAND_SIZE = 10  # the one fact of the game that reading uses: a hand in play has no fewer cards

# What a reading claims. A higher chance means more questions, and fewer mistakes.
SURE_HAND = 0.95  # the chance that a hand is right, at which it needs no question
SURE_CARD = 0.95  # the same for one card
SURE_UPCARD = 0.95
MIN_NAMED = 0.5  # below this confidence a card is reported as unread
MIN_NAMED_IF_DISPUTED = 0.1  # two strong readings that disagree split the confidence
MIN_UNREAD = 0.3  # the chance of a card outside the hand, at which it is reported as unread
MAX_STRAYS, STRAY_IS_HELD = 2, 0.2  # cards that lie aside, and the least chance that each is held
MIN_ELEVENTH_BENEATH = 0.2  # the least prior weight of a card hidden under ten, however tidy
MIN_STOCK = 0.6  # the detector's chance that some backs are the stock
MIN_STOCK_MID_DEAL = 0.3

# Passes. More of them, and longer ones, take more time and miss less.
FIRST_PASS_LENGTH = 640
SEARCH_PASS_LENGTHS = (1400, 280, 2800, 130)  # tried in turn while no index has been read
MIN_PASS_LENGTH = 96
MAX_PASS_PIXELS = 3000 * 2250
MAX_ZOOM = 2.2  # beyond this there is only grain to see
BEST_GAP_PIXELS = 21  # the size of index that the detector sees best
GOOD_GAP_PIXELS = (14, 40)  # outside these a region gets a pass of its own
MAX_REGIONS = 16  # that get a pass of their own
RECHECKS = ((27.3, 0), (18, -1))  # a gap in pixels and quarter turns, for each further pass
SETTLED_HAND = 0.97  # the chance that a hand is right, at which no further pass is taken

# Corners.
MIN_DETECTOR_SCORE = 0.08
MIN_INDEX_LOGIT = -4  # the classifier's, for a crop to count as an index
MIN_PRESENCE = 0.05  # the chance from both, for a corner to be shown to the layout network
CLEAR_CORNER = 0.7  # the confidence at which a corner tells the size and place of the cards
MAX_CANDIDATES = 100
MIRROR_VOTES = 2.5  # the sum of the corners' mirror logits, each limited to 3
NEUTRAL_OCCLUSION_LOGIT = -0.8  # says nothing either way: the log odds among its training crops
RECHECK_OCCLUSION_LOGITS = (-2.5, 6)  # between these, four more crops are averaged in
INDEX_MARGIN_GAPS = 0.2  # the room that an index needs inside the frame
WIDE_STEP_GAPS = 4  # from one index to that of an end card that is pulled wide

# Joining corners into cards. Distances between outlines are in card diagonals.
JOIN_IF_SAME_NAME = 0.55
JOIN_IF_COMPATIBLE = 0.3
JOIN_IF_UNCOVERED = 0.13  # whatever the names
MIN_COMPATIBLE = 0.004  # the chance that two corners have the same name
STRONG_CLAIM = 0.75  # the confidence at which two readings that disagree dispute each other
DISPUTED_CONFIDENCE = 0.6  # the most that such a card is given

# The cause that is given for a hand that is not sure.
DARK_LEVEL = 70  # of the brightest 2% of pixels, out of 255
GREY_SATURATION = 4  # the largest difference between a pixel's channels
SMALL_GAP_PIXELS = 11
