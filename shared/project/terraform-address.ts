// The addresses of Terraform's resources and module calls.

const name = String.raw`[\p{L}_][\p{L}\p{N}_-]*`;
const key = String.raw`\[(?:\d+|"(?:[^"\\$%\p{Cc}]|\\["\\]|[$%](?!\{))*")\]`;
const call = String.raw`module\.${name}(?:${key})?`;
const resourceAtStart = new RegExp(
  String.raw`^(?:${call}\.)*(?!module\.|data\.)(${name})\.${name}(?:${key})?`,
  'u',
);
const moduleCall = new RegExp(String.raw`^${call}(?:\.${call})*$`, 'u');

/** The resource's address that a text begins with. */
export function leadingResource(text: string): string | undefined {
  return resourceAtStart.exec(text)?.[0];
}

export function isAddress(text: string): boolean {
  return leadingResource(text) === text || moduleCall.test(text);
}

/** Undefined for a module call. */
export function resourceTypeOf(address: string): string | undefined {
  return resourceAtStart.exec(address)?.[1];
}

/** The block that makes an instance: its address without any key. */
export function blockOf(address: string): string {
  return address.replace(new RegExp(key, 'gu'), '');
}
