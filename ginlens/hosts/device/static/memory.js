// Frees an array at once, by posting it to a port that is closed. A busy worker may otherwise
// gather a hundred megabytes of pixels before it tidies up.
const { port1: chute, port2: end } = new MessageChannel();
end.close();

export const discard = ({ buffer }) => chute.postMessage(null, [buffer]);
