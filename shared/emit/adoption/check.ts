import { setTo, type Finding } from '../../diagnostics/finding';
import { inProject } from '../../diagnostics/origin';
import { adoptionsIn, withoutAdoption } from '../../project/adoption';
import type { Project } from '../../project/read/project';
import { repeatsIgnoringCase } from '../../support/collections';
import { quoted } from '../../support/words';
import { isAddress } from './address';

const kind = { code: 'adopt-invalid', severity: 'error' } as const;

export function* checkAdoption({ file }: Project): Generator<Finding> {
  const entries = [...file.schedules.entries()];
  for (const [index, entry] of entries) {
    for (const { adopt, field } of adoptionsIn(entry)) {
      if (adopt.from === undefined || isAddress(adopt.from)) continue;
      const message = `${quoted(adopt.from)} is not a Terraform address. Copy it from terraform state list.`;
      const origin = inProject('schedules', index, ...field, 'adopt', 'from');
      yield { ...kind, message, schedule: entry.name, origin, fixes: [] };
    }
  }
  const adopting = entries.filter(([, { adopt }]) => adopt);
  for (const [index, entry] of repeatsIgnoringCase(adopting, ([, { adopt, name }]) =>
    JSON.stringify([adopt?.from, adopt?.name ?? name]),
  )) {
    yield {
      ...kind,
      message: 'Another schedule adopts the same resource. A copy must make its own.',
      schedule: entry.name,
      origin: inProject('schedules', index, 'adopt'),
      fixes: [setTo('Adopt nothing here', inProject('schedules', index), withoutAdoption(entry))],
    };
  }
}
