// Draw from MT19937, seeded as Python seeds it. PySolFC shuffles its larger game numbers by it.

const STATE_WORDS = 624;
const MIDDLE_WORD = 397;
const TOP_BIT = 2 ** 31;
const TWIST_MATRIX = 0x9908b0df;
const spread = (word, factor) => Math.imul(word ^ (word >>> 30), factor);

/** Return the generator's first state, by the reference code's `init_by_array`. */
function seeded(number) {
  const key = [];
  for (let rest = number; rest; rest /= 2n ** 32n) key.push(Number(rest % 2n ** 32n));
  const words = new Uint32Array(STATE_WORDS).fill(19650218);
  for (let place = 1; place < STATE_WORDS; place++)
    words[place] = spread(words[place - 1], 1812433253) + place;
  for (let turn = 0, place = 1; turn < 2 * STATE_WORDS - 1; turn++) {
    const part = turn % key.length;
    const [factor, addend] =
      turn < STATE_WORDS ? [1664525, key[part] + part] : [1566083941, -place];
    words[place] = (words[place] ^ spread(words[place - 1], factor)) + addend;
    if (++place === STATE_WORDS) [words[0], place] = [words[STATE_WORDS - 1], 1];
  }
  words[0] = TOP_BIT;
  return words;
}

/** Return the word that replaces the one at a place, when the state is renewed. */
function twisted(words, place) {
  const joined = (words[place] & TOP_BIT) | (words[place + 1] & ~TOP_BIT);
  return words[MIDDLE_WORD + place] ^ (joined >>> 1) ^ (joined & 1 ? TWIST_MATRIX : 0);
}

function tempered(bits) {
  bits ^= bits >>> 11;
  bits ^= (bits << 7) & 0x9d2c5680;
  bits ^= (bits << 15) & 0xefc60000;
  return bits ^ (bits >>> 18);
}

/** Return Python's `Random(number).random`, good for the 113 draws that need only seeded words. */
export function twister(number) {
  const words = seeded(number);
  let place = 0;
  const drawBits = (count) => tempered(twisted(words, place++)) >>> (32 - count);
  return () => (drawBits(27) * 2 ** 26 + drawBits(26)) / 2 ** 53;
}
