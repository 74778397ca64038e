import type { Field } from '../../schedule/field';
import type { Schedule, Updates } from '../../schedule/model';
import { services } from '../../schedule/services';
import { rememberingEach } from '../../support/remember';

/** What a change board approves of a schedule, under the headings of the files. An empty text does not apply. */
export type Installs = Readonly<
  Record<'Reboot' | 'Classifications' | 'Included updates' | 'Excluded updates', string>
>;

const rebootLabels: Readonly<Record<string, string>> = {
  IfRequired: 'If required',
  RebootOnly: 'Reboot only, with no updates',
};

function textOf(field: Field<string>): string {
  if (field.state === 'unknown') return 'unknown';
  return field.state === 'known' ? field.value : `${field.text} (invalid)`;
}

function listOf(updates: readonly Updates[], list: 'classifications' | 'include' | 'exclude'): string {
  return updates
    .flatMap(({ os, [list]: fields }) => {
      const items = fields
        .map(textOf)
        .map((text) => (os === 'Windows' && /^\d+$/.test(text) ? `KB${text}` : text));
      return items.length > 0 ? `${os}: ${items.join(', ')}` : [];
    })
    .join('; ');
}

/** Null for a runbook schedule. */
export const installsOf = rememberingEach(({ kind, reboot, updates }: Schedule): Installs | null => {
  if (!services[kind].patching) return null;
  return {
    Reboot: rebootLabels[textOf(reboot)] ?? textOf(reboot),
    Classifications: listOf(updates, 'classifications') || 'None',
    'Included updates': listOf(updates, 'include'),
    'Excluded updates': listOf(updates, 'exclude'),
  };
});
