/** In alphabetical order, so that stand-ins which are drawn one after the other sort as they were drawn. */
const WORDS = `acorn alder amber anchor apple arbor aspen aster autumn badger bamboo barley basil bay beech
  berry birch bison blossom bramble breeze brook cactus canyon cedar cherry cinder citrus cliff clove
  cobalt comet copper coral cotton crane creek cricket crocus cypress dahlia daisy dawn delta dew dove
  drift dune dusk eagle egret elder elm ember falcon fawn fennel fern fig finch fjord flax flint
  forest fox frost gale garnet gecko ginger glacier glade granite grape grove gull harbor hawk hazel
  heath heron hickory holly honey ibis indigo iris island ivory ivy jade jasper jay juniper kale kelp
  kestrel kiwi koala lagoon lake larch lark laurel lemon lichen lilac lily lime linden lotus lupin lynx
  magpie mango maple marble marsh meadow melon mint mist moon moss myrtle nectar nettle newt nova nutmeg
  oak oasis ocean olive onyx opal orchid osprey otter owl palm pansy peach pearl pebble pecan peony
  pepper pine plum pond poplar poppy prairie puffin quail quartz quill quince rain raven reed reef ridge
  river robin rose rowan saffron sage sand shore sierra silver slate snow sorrel sparrow spruce
  star stone storm summit swan tansy teal thistle thyme tide tiger topaz trout tulip tundra umber vale
  velvet violet walnut wave wheat willow wind wolf wren yarrow yew zebra zephyr zinnia`.split(/\s+/);

export const HEX = '0123456789abcdef';
export const BASE64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';

const spelled = (number: number): string =>
  (number >= WORDS.length ? spelled(Math.floor(number / WORDS.length) - 1) : '') + WORDS[number % WORDS.length];

/** Only for variety: all that is secret about a stand-in lies in its number. */
function diceOf(seed: number): (sides: number) => number {
  let state = seed;
  return (sides) => {
    state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x297a2d39;
    return (state >>> 8) % sides;
  };
}

/** A short form has few stand-ins. When they run out, a word does. */
const MOST_ATTEMPTS = 300;

/**
 * Gives each word its own stand-in. A stand-in is made from a number and from the word's form, never from its letters.
 * By default words are numbered as they come, so that there is no key to guess and nothing to compare across exports.
 */
export class Lexicon {
  /** By the real word. */
  readonly standIns = new Map<string, string>();
  readonly #taken = new Set<string>();
  readonly #counts = new Map<string, number>();
  readonly #isPublic: (word: string) => boolean;
  readonly #numberOf?: (word: string) => number;

  constructor(isPublic: (word: string) => boolean, numberOf?: (word: string) => number) {
    this.#isPublic = isPublic;
    this.#numberOf = numberOf;
  }

  /** `make` turns a number into a candidate. Each form counts for itself. */
  draw(real: string, form: string, make: (number: number) => string): string {
    const known = this.standIns.get(real);
    if (known !== undefined) return known;
    let number = this.#numberOf?.(real) ?? this.#counts.get(form) ?? 0;
    let standIn = make(number++);
    for (let attempt = 0; this.#taken.has(standIn) || this.#isPublic(standIn); attempt++)
      standIn = (attempt < MOST_ATTEMPTS ? make : spelled)(number++);
    this.#counts.set(form, number);
    this.#taken.add(standIn);
    this.standIns.set(real, standIn);
    return standIn;
  }

  /** Two words that differ only in case get stand-ins that do. */
  #cased(real: string, draw: (lower: string) => string): string {
    const lower = real.toLowerCase();
    const plain = draw(lower);
    if (real === lower) return plain;
    const raised = (bits: number) =>
      [...plain].map((c, i) => (i < 31 && (bits >> i) & 1 ? c.toUpperCase() : c)).join('');
    const first = real === real.toUpperCase() ? plain.toUpperCase() : raised(1);
    let attempt = 0;
    return this.draw(real, '', () => (attempt++ === 0 ? first : raised(attempt)));
  }

  word(real: string): string {
    return this.#cased(real, (lower) => this.draw(lower, 'word', spelled));
  }

  /** As long as the real one, and with its separators: `100000000001`. */
  digits(real: string): string {
    const length = real.replace(/\D/g, '').length;
    return this.draw(real, `${length} digits`, (number) => {
      const least = 10n ** BigInt(length - 1);
      const digits = [...String(least + (BigInt(number + 1) % (9n * least)))].reverse();
      return real.replace(/\d/g, () => digits.pop() ?? '0');
    });
  }

  /** An id, a hash or an address keeps its form, which providers check. A first letter stays one, as a name needs. */
  shaped(real: string, alphabet: typeof HEX | typeof BASE64, form = real): string {
    const draw = (text: string) =>
      this.draw(text, 'shaped', (number) => {
        const roll = diceOf(number);
        return form.replace(/[A-Za-z\d+/]/g, (character, index) =>
          index === 0 && !/\d/.test(character) ? 'abcdef'.charAt(roll(6)) : alphabet.charAt(roll(alphabet.length)),
        );
      });
    return alphabet === HEX ? this.#cased(real, draw) : draw(real);
  }
}
