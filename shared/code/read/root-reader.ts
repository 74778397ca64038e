import type { Source } from '../../modules/tree/tree';
import { once, rememberingEach, rememberingLastOfEach } from '../../support/remember';
import { roleOf, wants as wantsSchedules } from '../dialects/recognise';
import { rootKeyOf, type Root, type RootEnvironment, type Wants } from '../resource-instance';
import { Allowance, type ReadingWork } from './allowance';
import { readArmRoot } from './arm/roots';
import { isExportedFile } from './exported';
import { FileMemo } from './file-memo';
import { snapshotOf, type CodeFiles, type Snapshot } from './files';
import { bareEnvironment } from './root-job';
import { readTerraformRoot } from './terraform/roots';
import { readUnit } from './terragrunt/read-unit';

export interface RootReading {
  readonly at: RootEnvironment;
  /** Undefined for a file that turns out to hold nothing. */
  readonly root: Root | undefined;
  /** The paths that it read or asked for. */
  readonly asked: readonly string[];
  /** Those among them that are not at hand. */
  readonly missing: readonly string[];
  /** The same for its machines, which are read on first use, and may read files that its schedules do not. */
  readonly missingForMachines: () => readonly string[];
}

interface KeptReading extends RootReading {
  readonly work: ReadingWork | undefined;
  mayReadMore: boolean;
}

export interface ReaderOptions {
  /** By default, schedules and what belongs to them. */
  readonly wants?: Wants | undefined;
  /** Saves the time of working out that project's export, which `withoutExportOf` would drop. */
  readonly projectName?: string | undefined;
  /** Ends the read as soon as it is clear that there are too many schedules. Without it, those that fit are read. */
  readonly refuse?: ((cause: string) => never) | undefined;
}

const readingsFor = rememberingEach<Wants, FileMemo<KeptReading>>(() => new FileMemo());

const keyOf = rememberingLastOfEach((at: RootEnvironment, scale: number, skipped: string) =>
  JSON.stringify([rootKeyOf(at), at.language, at.inputs, at.isOneOfSeveral, skipped, scale]),
);

const readsFiles = /(file(exists|set|base64)?|_config|_folders)\s*\(|"templateLink"/i;

/** Reads the roots of a source under one limit. A root whose files and inputs are as before is the same object. */
export class RootReader {
  private readonly snapshot: Snapshot;
  private readonly allowances: Readonly<Record<Root['language'] | 'machines', Allowance>>;

  constructor(
    private readonly source: Source,
    private readonly options: ReaderOptions = {},
  ) {
    this.snapshot = snapshotOf(source);
    const { characters } = this.snapshot;
    this.allowances = {
      terraform: new Allowance(characters, options.refuse),
      arm: new Allowance(characters, options.refuse),
      machines: new Allowance(characters),
    };
  }

  read(given: RootEnvironment): RootReading {
    const { source, snapshot } = this;
    const { wants = wantsSchedules, projectName } = this.options;
    const allowance = this.allowances[given.language];
    const own =
      projectName === undefined || snapshot.listing.manifests.length === 0
        ? []
        : (snapshot.listing.code.get(given.path) ?? []);
    const skipped = own.filter((path) => isExportedFile(path, source, projectName ?? ''));
    const isUnit = snapshot.listing.units.includes(given.path);
    const job = { wants, allowance, machineAllowance: this.allowances.machines, skipped };

    const readAnew = (files: CodeFiles): KeptReading => {
      const at = bareEnvironment(given);
      const read = at.language === 'arm' ? readArmRoot : isUnit ? readUnit : readTerraformRoot;
      const { result: root, work } = allowance.measure(() => read(files, at, job));
      const { asked } = files;
      const isMissing = (path: string): boolean =>
        !snapshot.files.has(path) && !snapshot.unreadable?.has(path);
      const missingForMachines = once(() => {
        if (asked.some((path) => readsFiles.test(files.read(path) ?? ''))) root?.machines?.();
        return files.asked.filter(isMissing);
      });
      return {
        at,
        root,
        asked,
        missing: asked.filter(isMissing),
        missingForMachines,
        work,
        mayReadMore: true,
      };
    };
    const isUsable = (kept: KeptReading, files: CodeFiles): boolean => {
      if (kept.mayReadMore && files.snapshot !== snapshot) {
        kept.mayReadMore = false;
        kept.missingForMachines();
        if (!files.holdsFor(snapshot)) return false;
      }
      return kept.work !== undefined && allowance.take(kept.work);
    };
    const key = keyOf(given, allowance.scale, [isUnit, ...skipped].join('\n'));
    return readingsFor(wants).get(snapshot, key, readAnew, isUsable);
  }
}

const others: Wants = (kind, type) => roleOf(kind, type) === undefined;

/** A root with the resources that are no schedules, assignments or runbook links. */
export function restOfRoot(source: Source, at: RootEnvironment): Root | undefined {
  return new RootReader(source, { wants: others }).read(at).root;
}
