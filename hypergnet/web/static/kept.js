// What outlives a reload. Each tab has its own copy, and a new tab starts from the one that was used last.

const KEY = "hypergnet";
const FORMAT = 1;
const PROBLEM = { title: "", text: "", drawing: false, pad: null, image: null, corrections: [] };
export const BLANK = { ...PROBLEM, solution: "", view: "", hints: 1, isMarked: false };

export function recall() {
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY));
    return kept?.format === FORMAT ? kept : {};
  } catch {
    return {};
  }
}

/** Whether the browser took it. */
export function keep(state) {
  try {
    const written = JSON.stringify({ ...state, format: FORMAT });
    sessionStorage.setItem(KEY, written);
    localStorage.setItem(KEY, written);
    return true;
  } catch {
    return false;
  }
}
