import { stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { InvalidArgumentError } from 'commander';
import { previewOf } from '../../../shared/checks/ring-preview';
import { noCodeSchedules } from '../../../shared/code/code-schedules';
import { programmeOf, type Programme } from '../../../shared/programme/programme';
import { builderDefaults, buildRings } from '../../../shared/programme/rings/build';
import type { WrittenSite } from '../../../shared/programme/rings/sites';
import { ringsDoNotPin } from '../../../shared/programme/rings/wording';
import { projectFileName } from '../../../shared/project/schema';
import { operatingSystems, type OperatingSystem } from '../../../shared/schedule/services';
import { matchSpelling } from '../../../shared/support/spelling';
import { UserError } from '../../../shared/support/user-error';
import { counted, listInWords } from '../../../shared/support/words';
import type { Instant } from '../../../shared/time/calendar';
import { writeUnlessChanged } from '../../files/write-changes';
import type { ClockOptions, SourceOptions } from '../options';
import { changesTo } from '../project-change';
import { loadSource } from '../source';
import { print, printJson, refuse, table } from '../terminal';

export interface AddFlags extends ClockOptions, SourceOptions {
  readonly zone?: readonly string[];
  readonly os?: readonly OperatingSystem[];
  readonly time?: string;
  readonly tag?: string;
  readonly soak?: number;
  readonly force?: boolean;
  readonly dryRun?: boolean;
  readonly json?: boolean;
}

export function systemsArgument(text: string, earlier: AddFlags['os']): OperatingSystem[] {
  const named = text
    .trim()
    .split(/[\s,;+]+/)
    .map((word) => matchSpelling(word, [...operatingSystems, 'both']));
  if (named.includes(undefined)) throw new InvalidArgumentError('Write windows, linux or both.');
  return operatingSystems.filter(
    (os) => named.includes(os) || named.includes('both') || earlier?.includes(os),
  );
}

function siteOf(text: string): WrittenSite {
  const [zone = '', ...regions] = text.split('=');
  if (zone.includes(','))
    throw new UserError('Give --zone once for each zone, like --zone Europe/Berlin=westeurope,northeurope.');
  return { zone, regions: regions.join('=').split(/[,;]/) };
}

interface Target {
  readonly path: string;
  /** Null when there is no project file yet. */
  readonly text: string | null;
  readonly programme: Programme;
}

async function targetOf(argument: string, flags: AddFlags): Promise<Target> {
  const stats = await stat(argument).catch(() => null);
  if (!stats && /(?<!\.tf|\.tfvars)\.json$/i.test(argument)) {
    const inCode = noCodeSchedules;
    return {
      path: argument,
      text: null,
      programme: programmeOf(basename(resolve(dirname(argument))), null, inCode),
    };
  }
  const loaded = await loadSource(argument, { ...flags, mayBeEmpty: true });
  const { programme } = loaded;
  const [own] = loaded.projects;
  if (own) return { path: own.path, text: own.json.text, programme };
  // A second project file would hide the first one's rings and freezes from this code.
  if (loaded.settings) throw new UserError(`Rings are kept in ${loaded.settings.path}. Give its folder.`);
  if (!stats?.isDirectory())
    throw new UserError(`Rings are kept in a ${projectFileName}. Give that file, or a folder.`);
  return { path: join(argument, projectFileName), text: null, programme };
}

export async function addToProject(
  argument: string,
  plan: string,
  flags: AddFlags,
  now: Instant,
): Promise<void> {
  const {
    zone,
    os: systems = operatingSystems,
    time = builderDefaults.time,
    tag = builderDefaults.tag,
  } = flags;
  if (!zone) throw new UserError('Give the time zone, like --zone Europe/Berlin.');
  const { path, text, programme } = await targetOf(argument, flags);
  const built = buildRings(
    programme,
    { plan, sites: zone.map(siteOf), systems, time, tag, soakHours: flags.soak },
    now,
  );
  const { retimed, notes } = built;
  const folder = resolve(dirname(path));
  if (retimed.length > 0 && !flags.force)
    return refuse(
      [
        `Nothing was written: ${path} has ${listInWords(retimed)} already. Use --force to set the new ring, zone, day, time and regions there.`,
        ...notes,
      ].join('\n'),
    );
  const changes = flags.dryRun ? [] : changesTo(basename(path), text, built.file);
  if ((await writeUnlessChanged(folder, changes)).length > 0)
    return refuse(`Nothing was written: ${path} changed meanwhile. Run it again.`);

  const { rows, findings } = previewOf(programme, built, now);
  if (flags.json)
    return printJson({
      out: flags.dryRun ? null : path,
      rings: built.file.rings,
      soakHours: built.file.soakHours ?? 0,
      schedules: rows.map(({ name }) => name),
      retimed,
      notes: [...notes, ringsDoNotPin],
      findings: findings.map(({ code, severity, message, schedule }) => ({
        code,
        severity,
        message,
        schedule,
      })),
    });
  const outcome = flags.dryRun
    ? 'Nothing was written, because this is a dry run.'
    : `Wrote ${counted(rows.length, 'schedule')} to ${path}.`;
  print(
    [
      table(
        [
          ['Schedule', 'Day', 'Next run', 'Machines'],
          ...rows.map((row) => [row.name, row.day, row.nextRun, row.machines]),
        ],
        '',
      ),
      `The soak time between rings is ${counted(built.file.soakHours ?? 0, 'hour')}. --soak sets another.`,
      ...findings.map(
        ({ severity, code, schedule = '', message }) => `${severity}  ${code}  ${schedule}\n  ${message}`,
      ),
      [...notes, ringsDoNotPin].map((note) => `Note: ${note}`).join('\n'),
      outcome,
    ].join('\n\n'),
  );
}
