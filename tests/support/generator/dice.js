/** Seeded choices, from a Weyl sequence and a multiplicative hash. */
export function createDice(seed) {
  let state = Math.imul(seed, 0x2c1b3c6d);
  const next = () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
  const between = (low, high) => low + Math.floor(next() * (high - low + 1));
  const pick = (items) => items[between(0, items.length - 1)];
  return {
    next,
    between,
    pick,
    chance: (probability) => next() < probability,
    times: (low, high, make) => Array.from({ length: between(low, high) }, (_, index) => make(index)),
    /** Tries `[weight, make]` pairs at random until one gives something. */
    oneOf(options) {
      const bag = options.flatMap(([weight, make]) => Array(Number(weight)).fill(make));
      for (;;) {
        const made = pick(bag)();
        if (made) return made;
      }
    },
  };
}
