import type { JsonPath } from '../../support/json';
import type { ResourceInstance } from '../resource-instance';

/** Whether Terraform would leave a deployed resource as it is when this value changes. */
export function isIgnored({ ignoredChanges, kind, parent }: ResourceInstance, path: JsonPath): boolean {
  // A deployment can only ignore its template whole.
  if (parent?.kind === 'terraform')
    return parent.ignoredChanges.some((each) => /^(all$|template_)/.test(each));
  const dotted = `${[...(kind === 'arm' ? ['body'] : []), ...path].join('.')}.`;
  return ignoredChanges.some(
    (each) => each === 'all' || dotted.startsWith(`${each.replace(/\[(\d+)\]/g, '.$1')}.`),
  );
}
