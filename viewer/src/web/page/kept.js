// What outlasts a reload. Where a browser refuses storage, the page goes on without it.

/**
 * A stay in a server's room.
 * @typedef {object} Stay
 * @property {string} link
 * @property {boolean} spectates
 * @property {boolean} predicts
 */

/**
 * @typedef {object} OfTab
 * @property {Stay} stay
 * @property {string} name
 * @property {string} password
 * @property {Record<string, number[]>} identities by the server's fingerprint
 */

/**
 * @typedef {object} OfBrowser
 * @property {string} name
 * @property {boolean} muted
 * @property {[string, string][]} keys each game's name, and the changes to its keys
 */

/** @template {object} Values */
class Kept {
  #storage;

  /** @param {() => Storage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /**
   * @template {keyof Values & string} Key
   * @param {Key} key
   * @returns {Values[Key] | undefined}
   */
  get(key) {
    try {
      /** @type {unknown} */
      const value = JSON.parse(this.#storage().getItem(`tickwire.${key}`) ?? "null");
      return /** @type {Values[Key] | null} */ (value) ?? undefined;
    } catch {
      return undefined;
    }
  }

  /**
   * Returns whether it was kept.
   * @template {keyof Values & string} Key
   * @param {Key} key
   * @param {Values[Key] | undefined} value
   */
  set(key, value) {
    try {
      this.#storage().setItem(`tickwire.${key}`, JSON.stringify(value ?? null));
      return true;
    } catch {
      return false;
    }
  }
}

/** @type {Kept<OfTab>} */
export const ofTab = new Kept(() => sessionStorage);
/** @type {Kept<OfBrowser>} */
export const ofBrowser = new Kept(() => localStorage);
