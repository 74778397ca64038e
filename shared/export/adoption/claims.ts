import { inProject } from '../../diagnostics/origin';
import { adoptionsIn } from '../../project/adoption';
import type { Target } from '../../project/export-formats';
import type { Project } from '../../project/read/project';
import { readMachine, readScope } from '../../project/read/targets';
import type { AdoptEntry, ScheduleEntry } from '../../project/schema';
import { resourceTypeOf } from '../../project/terraform-address';
import { entryNameOf } from '../../schedule/complete';
import { valueOf } from '../../schedule/field';
import { placedFor, type Deployment } from '../deployment';
import { ofMachine, ofRunbook, ofSchedule, ofScope, type Destination, type Deployed } from './destinations';

/** One resource that exists already and that the project takes over. */
export interface Claim {
  /** "the scope web of prod". */
  readonly subject: string;
  readonly adopt: AdoptEntry;
  /** A string says why the exported code has no place for it. */
  readonly destination: Destination | string;
}

function* claimsIn(entry: ScheduleEntry, setting: Deployed): Generator<Claim> {
  const { name, kind, runbook } = setting.schedule;
  for (const { adopt, field } of adoptionsIn(entry)) {
    const [key] = field;
    const at = Number(field[1]);
    if (key === undefined) yield { subject: name, adopt, destination: ofSchedule(adopt, setting) };
    if (key === 'runbook' && runbook) {
      const destination = ofRunbook(runbook, adopt, entry.adopt ?? { by: adopt.by }, setting);
      yield { subject: `the runbook link of ${name}`, adopt, destination };
    }
    if (kind !== 'update-manager') continue;
    const machine = key === 'machines' && valueOf(readMachine(entry.machines?.[at] ?? '', inProject()));
    if (machine) {
      const subject = `the assignment of ${machine.by === 'id' ? machine.name : machine.key} to ${name}`;
      yield { subject, adopt, destination: ofMachine(machine, adopt, setting) };
    }
    const scope = key === 'scopes' && valueOf(readScope(entry.scopes?.[at] ?? {}, at, inProject()));
    if (scope)
      yield {
        subject: `the scope ${scope.name} of ${name}`,
        adopt,
        destination: ofScope(scope, adopt, setting),
      };
  }
}

export function claimsOf({ file }: Project, deployment: Deployment, target: Target): Claim[] {
  const entries = new Map(file.schedules.map((entry) => [entry.name, entry]));
  return deployment.schedules.flatMap((schedule) => {
    const entry = schedule.extraOf ? undefined : entries.get(entryNameOf(schedule));
    return entry
      ? [...claimsIn(entry, { schedule, deployment: placedFor(schedule, deployment), target })]
      : [];
  });
}

export interface PlacedClaim extends Claim {
  readonly destination: Destination;
  /** The address to move it from. Null if it is imported: Terraform moves a resource only within one type. */
  readonly movedFrom: string | null;
}

export function placed(claims: readonly Claim[]): PlacedClaim[] {
  return claims.flatMap(({ subject, adopt, destination }) => {
    if (typeof destination === 'string' || adopt.from === destination.address) return [];
    const { by, from = '' } = adopt;
    const canMove = by === 'moved' && resourceTypeOf(from) === resourceTypeOf(destination.address);
    return [{ subject, adopt, destination, movedFrom: canMove ? from : null }];
  });
}
