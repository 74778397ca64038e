/** Lets the UI kit and the code view add their styles under the page's content security policy. */
export const styleNonce: string =
  document.querySelector<HTMLElement>('meta[property="csp-nonce"]')?.nonce ?? '';
