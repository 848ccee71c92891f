/**
 * The element of that id, which index.html must have.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`The page has no ${kind.name} named ${id}.`);
}

/**
 * A new element. Strings among its children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  const button = find(id, HTMLButtonElement);
  button.addEventListener("click", action);
  return button;
}

/**
 * Sets an element's text, and hides it while there is none.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  const element = find(id, HTMLElement);
  element.textContent = text;
  element.hidden = text === "";
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
