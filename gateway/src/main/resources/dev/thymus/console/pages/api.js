// The admin API. The session is kept by origin, port included, which a cookie would not be.
const SESSION = "thymus-session";

/** Fires `signed-out` when the session ends, and `changed` after the operator changes something. */
export const events = new EventTarget();

export const signedIn = () => localStorage.getItem(SESSION) !== null;

export function get(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value);
  return send("GET", `${path}?${new URLSearchParams(given)}`);
}

export async function change(method, path, body) {
  try {
    return await send(method, path, body);
  } finally {
    events.dispatchEvent(new Event("changed"));
  }
}

/** Trades a link's token, or the admin key, for a session. */
export async function signIn(token) {
  const { session } = await send("POST", "session", undefined, token);
  localStorage.setItem(SESSION, session);
}

export async function signOut() {
  try {
    await send("DELETE", "session");
  } finally {
    forgetSession();
  }
}

function forgetSession() {
  localStorage.removeItem(SESSION);
  events.dispatchEvent(new Event("signed-out"));
}

async function send(method, path, body, token = localStorage.getItem(SESSION)) {
  const response = await fetch(`api/${path}`, {
    method,
    headers: { Authorization: `Bearer ${token}` },
    body: body && JSON.stringify(body),
  });
  if (response.status === 401 && token === localStorage.getItem(SESSION)) forgetSession();
  const answer = JSON.parse(await response.text(), keepDigits);
  if (!response.ok) throw Object.assign(new Error(answer.error), { status: response.status });
  return answer;
}

/** A person must see the account number that would be sent, not the nearest double. */
function keepDigits(_, value, context) {
  const rounded = typeof value === "number" && context && context.source !== String(value);
  return rounded ? JSON.rawJSON(context.source) : value;
}
