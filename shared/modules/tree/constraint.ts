import { coerce, intersects, minVersion } from 'semver';

function boundsOf(part: string): string {
  const [, operator = '=', digits = ''] = /^(>=|<=|~>|>|<|=)?\s*v?(\d[\d.]*)/.exec(part.trim()) ?? [];
  const version = coerce(digits, { loose: true });
  if (!version) return '';
  if (operator !== '~>') return `${operator}${version.version}`;
  const { major, minor } = version;
  return `>=${version.version} <${digits.split('.').length > 2 ? `${major}.${minor + 1}.0` : `${major + 1}.0.0`}`;
}

/** A Terraform version constraint as an npm range. A `!=` is left out. */
export function rangeOf(constraint: string | undefined): string {
  return (constraint ?? '').split(',').map(boundsOf).join(' ').trim();
}

/** Whether the constraint lets in any version of an npm range such as `<2.0.0`. */
export function allowsAny(constraint: string | undefined, range: string): boolean {
  const allowed = rangeOf(constraint);
  return minVersion(allowed) !== null && intersects(allowed, range);
}
