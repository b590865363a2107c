/** Requests for a sentence's annotation. */

/** @import { Content } from "../core/annotation.js" */
/** @import { TreeJson } from "../core/tree.js" */

/**
 * @typedef {object} Task
 * @property {{id: number, number: number, document: string, text: string, tokens: string[],
 *   spaces: boolean[]}} sentence
 * @property {string[]} before
 * @property {string[]} after
 * @property {TreeJson} tree
 * @property {TreeJson} start_tree
 * @property {string} corrected_text
 * @property {number} revision
 * @property {"new" | "draft" | "submitted"} status
 * @property {{done: number, total: number}} progress
 * @property {number | null} previous
 * @property {number | null} next
 */

/** @typedef {{message: string, leaf: number | null}} Problem */
/** @typedef {Content & {revision: number, submit: boolean}} Save */

/**
 * @typedef {{kind: "ok", task: Task}
 *   | {kind: "conflict", task: Task}
 *   | {kind: "refused", problems: Problem[]}
 *   | {kind: "signed-out"}
 *   | {kind: "unreachable"}} Answer
 */

const TIMEOUT_MS = 20_000;
/** Browsers let a request outlive its page only if the body is under 64 KiB. */
const KEEPALIVE_CHARACTERS = 20_000;

let user = "";

/**
 * Name the page's user in each request. If someone else signs in on this browser, the server
 * then refuses the page's saves instead of storing them as theirs.
 * @param {number} id
 */
export function actAs(id) {
  user = String(id);
}

const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

/**
 * @param {Response} response
 * @returns {Promise<Answer>}
 */
async function interpret(response) {
  const { status } = response;
  if (response.ok) return { kind: "ok", task: await response.json() };
  if (status === 409) return { kind: "conflict", task: (await response.json()).current };
  if (status === 401 || status === 403) return { kind: "signed-out" };
  if (status >= 500 || status === 408 || status === 429) return { kind: "unreachable" };
  const { detail, problems } = await response.json().catch(() => ({}));
  const message = detail ?? `The server refused the request (${status}).`;
  return { kind: "refused", problems: problems?.length ? problems : [{ message, leaf: null }] };
}

/**
 * Fetch a sentence's task or, given `save`, store a revision. Failures are answers too.
 * @param {number} sentence
 * @param {Save} [save]
 * @returns {Promise<Answer>}
 */
export async function request(sentence, save) {
  const body = save && JSON.stringify(save);
  try {
    const response = await fetch(`/api/sentences/${sentence}/annotation/`, {
      method: save ? "PUT" : "GET",
      headers: {
        Accept: "application/json",
        "Content-Type": "application/json",
        "X-CSRFToken": csrfToken(),
        "X-Treemend-User": user,
      },
      body,
      cache: "no-store",
      keepalive: body !== undefined && body.length < KEEPALIVE_CHARACTERS,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    return await interpret(response);
  } catch {
    return { kind: "unreachable" };
  }
}
