// MT19937, seeded as Python seeds it, which is how PySolFC shuffles its larger game numbers.

const WORDS = 624;
const spread = (word, factor) => Math.imul(word ^ (word >>> 30), factor);

function seeded(number) {
  const key = [];
  for (let rest = number; rest; rest >>= 32n) key.push(Number(rest & 0xffffffffn));
  const words = new Uint32Array(WORDS).fill(19650218);
  for (let place = 1; place < WORDS; place++)
    words[place] = spread(words[place - 1], 1812433253) + place;
  for (let turn = 0, place = 1; turn < 2 * WORDS - 1; turn++) {
    const part = turn % key.length;
    const [factor, addend] = turn < WORDS ? [1664525, key[part] + part] : [1566083941, -place];
    words[place] = (words[place] ^ spread(words[place - 1], factor)) + addend;
    if (++place === WORDS) [words[0], place] = [words[WORDS - 1], 1];
  }
  words[0] = 2 ** 31;
  return words;
}

/** Python's `Random(number).random`, for the first 113 draws: those need only the seeded words. */
export function twister(number) {
  const words = seeded(number);
  let place = 0;
  const output = () => {
    const joined = (words[place] & 0x80000000) | (words[place + 1] & 0x7fffffff);
    let bits = words[397 + place++] ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0);
    bits ^= bits >>> 11;
    bits ^= (bits << 7) & 0x9d2c5680;
    bits ^= (bits << 15) & 0xefc60000;
    return bits ^ (bits >>> 18);
  };
  return () => ((output() >>> 5) * 2 ** 26 + (output() >>> 6)) / 2 ** 53;
}
