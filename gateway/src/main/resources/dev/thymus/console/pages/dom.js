// Building and updating the page. Nothing is ever parsed as HTML; the security policy forbids it.

/** `h("a.card", {href}, ...children)`. Attributes are optional, and empty children are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  if (rest[0]?.constructor === Object) Object.assign(element, rest.shift());
  for (const child of rest.flat(Infinity)) if (child) element.append(child);
  return element;
}

/** The address of a page of the console. */
export function route(page, query = {}) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
  return `#/${page}${search.size ? `?${search}` : ""}`;
}

export const badge = (tone, text) => h(`span.badge.${tone}`, text);

export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** The time of day, with the date unless it is today. */
export function time(iso) {
  const date = new Date(iso);
  const today = date.toDateString() === new Date().toDateString();
  const day = today ? {} : { dateStyle: "short" };
  const text = date.toLocaleString([], { ...day, timeStyle: "medium", hourCycle: "h23" });
  return h("time", { dateTime: iso, title: iso }, text);
}

let noticeTimer;

/** Says for a few seconds how something went. */
export function notify(text) {
  const notice = document.querySelector("#notice");
  notice.textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), 6000);
}

/** A button that runs its action one at a time, and reports a failure. */
export function button(label, action, tone = "plain") {
  const element = h(`button.${tone}`, { type: "button" }, label);
  element.onclick = async () => {
    if (element.ariaBusy || element.ariaDisabled) return;
    element.ariaBusy = "true";
    try {
      await action();
    } catch (error) {
      notify(error.message);
    }
    element.ariaBusy = null;
  };
  return element;
}

const SETTLING_MILLIS = 700;

/**
 * Rests the buttons that grant something. What is on the page is up to agents and servers, which
 * must not be able to slide another button under a click.
 */
export function settle(container) {
  const granting = [...container.querySelectorAll("button.grant")];
  for (const element of granting) element.ariaDisabled = "true";
  clearTimeout(container.settling);
  container.settling = setTimeout(() => {
    for (const element of granting) element.ariaDisabled = null;
  }, SETTLING_MILLIS);
}

/** A disclosure whose content is made, or fetched, when it is first opened. */
export function disclosure(summary, content) {
  const details = h("details", h("summary", summary));
  details.ontoggle = async () => {
    if (!details.open || details.children.length > 1) return;
    try {
      details.append(h("div.disclosed", await content()));
    } catch (error) {
      notify(error.message);
    }
  };
  return details;
}

/**
 * Makes the children of `parent` show `items`. An item whose key is unchanged keeps its element, and
 * so its focus, selection and open parts. Returns whether anything changed.
 */
export function show(parent, items, render, keyOf = (item) => JSON.stringify(item)) {
  const wanted = new Map(items.map((item) => [keyOf(item), item]));
  const kept = new Map();
  let changed = false;
  for (const child of [...parent.children]) {
    if (wanted.has(child.key)) {
      kept.set(child.key, child);
    } else {
      if (child.contains(document.activeElement))
        parent.closest("main")?.focus({ preventScroll: true });
      child.remove();
      changed = true;
    }
  }
  let next = parent.firstElementChild;
  for (const [key, item] of wanted) {
    const element = kept.get(key) ?? Object.assign(render(item), { key });
    if (element === next) {
      next = next.nextElementSibling;
    } else {
      parent.insertBefore(element, next);
      changed = true;
    }
  }
  return changed;
}

/** A list that says `empty` while it has no items. */
export function list(selector, empty) {
  const element = h(selector);
  element.dataset.empty = empty;
  return element;
}
