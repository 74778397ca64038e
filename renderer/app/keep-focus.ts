/**
 * When the focused control is removed (a fix button, a deleted row), focus goes to what held it.
 * Otherwise a keyboard user would start again from the top of the page.
 */
export function keepFocusNearby(root: HTMLElement): void {
  let trail: HTMLElement[] = [];
  root.addEventListener('focusin', (event) => {
    trail = event.composedPath().filter((target) => target instanceof HTMLElement);
  });
  new MutationObserver(() => {
    if (document.activeElement !== document.body || trail[0]?.isConnected !== false) return;
    const holder = trail.find((element) => element.isConnected);
    if (holder && !holder.hasAttribute('tabindex')) holder.tabIndex = -1;
    holder?.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}
