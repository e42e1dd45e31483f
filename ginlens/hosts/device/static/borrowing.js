// Lets `use` see Python's arrays where they lie.
export const borrowing = (use) => (...given) => {
  const lent = given.map((value) => value?.getBuffer?.());
  try {
    return use(...given.map((value, n) => lent[n] ?? value));
  } finally {
    for (const array of lent) array?.release();
  }
};
