import { z } from 'zod';
import { manifestName } from '../../code/read/files';
import { isRootFolder, topFolder } from '../../project/export-roots';
import { guidPattern } from '../../schedule/azure-names';
import { isRecord } from '../../support/json';
import { folderOf, lastPartOf } from '../../support/paths';
import { UserError } from '../../support/user-error';

// The record comes with the repository, and its values become paths, code and commands.
// So each must have a form that an export can give it.

const recordVersion = 2;

const modulePath = /^modules\/terraform-\w+-patchwindow-[\w-]+\/[\w-]+\.(tf|md)$/;
const rootFileName = /^(\w[\w-]*\.tf|README\.md|patchwindow-upgrade\.md|azuredeploy\.json)$/;

const address = z.string().regex(/^module\.[\p{L}\p{N}_.-]+(\["([^"\\\p{Cc}]|\\\P{Cc})*"\][\w.]*)?$/u);
const subscriptions = z.array(z.string().regex(guidPattern)).default([]);
const line = z.string().regex(/^\P{Cc}*$/u);
const lines = z.array(line).default([]);
/** By the name in the project, in lower case: the ending that the name has in Azure. */
const endings = z.record(z.string(), z.string().regex(/^-from-[\d-]+$/)).default({});

const upgrade = z.object({
  /** The new address, by the old one. */
  moved: z.record(address, address).default({}),
  /** The state may name their providers by the old aliases. */
  subscriptions,
  notes: lines,
  commands: lines,
});

const root = z.object({
  /** Those that have had a scope, apart from the project's own. */
  subscriptions,
  usesAzapi: z.boolean().default(false),
  /** The address of each thing that its state holds, by what that is in Azure. */
  holds: z.record(line, address).default({}),
  /** The reboot setting of each Update Manager schedule, by its name in Azure. */
  reboots: z.record(z.string(), z.string()).default({}),
  upgrade: upgrade.optional(),
});

const recordSchema = z
  .object({
    formatVersion: z.literal(recordVersion),
    export: z.string(),
    keptNames: z.object({ schedules: endings, assignments: endings }).prefault({}),
    roots: z.record(z.string().refine(isRootFolder), root),
    /** The hash of each file, as it was written. */
    files: z.record(z.string(), z.string()),
  })
  .refine(({ files, roots }) =>
    Object.keys(files).every(
      (path) =>
        modulePath.test(path) ||
        (Object.hasOwn(roots, folderOf(path)) && rootFileName.test(lastPartOf(path))),
    ),
  );

export type Upgrade = z.infer<typeof upgrade>;
export type RootMemory = z.infer<typeof root>;
export type KeptNames = z.infer<typeof recordSchema>['keptNames'];

/** What one export tells the next. */
export interface Memory {
  readonly keptNames: KeptNames;
  /** By folder. */
  readonly roots: Readonly<Record<string, RootMemory>>;
}

export interface ExportRecord extends Memory {
  readonly export: string;
  readonly files: Readonly<Record<string, string>>;
  /** False for format 1, which had only the files. */
  readonly remembers: boolean;
}

export const newRoot: RootMemory = { subscriptions: [], usesAzapi: false, holds: {}, reboots: {} };
export const noMemory: Memory = {
  keptNames: { schedules: {}, assignments: {} },
  roots: { [topFolder]: newRoot },
};

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

export function parseRecord(text: string): ExportRecord {
  const value = jsonIn(text);
  const version = isRecord(value) ? value.formatVersion : null;
  if (typeof version === 'number' && version > recordVersion)
    throw new UserError(
      `A newer Patchwindow wrote ${manifestName} in the export folder. Update Patchwindow, then export again.`,
    );
  const isFormat1 = isRecord(value) && version === undefined;
  const { data } = recordSchema.safeParse(
    isFormat1 ? { ...value, ...noMemory, formatVersion: recordVersion } : value,
  );
  if (data) return { ...data, remembers: !isFormat1 };
  throw new UserError(
    `${manifestName} in the export folder is damaged. Restore it from Git. After a merge, keep the lines of both sides.`,
  );
}

const isBlank = (value: unknown): boolean =>
  value === false || (typeof value === 'object' && value !== null && Object.values(value).every(isBlank));

export function printRecord({
  export: name,
  keptNames,
  roots,
  files,
}: Omit<ExportRecord, 'remembers'>): string {
  const withoutBlanks = (values: object): object =>
    Object.fromEntries(Object.entries(values).filter(([, value]) => !isBlank(value)));
  const record = {
    writtenBy: 'Patchwindow. Commit this file with the code.',
    formatVersion: recordVersion,
    export: name,
    ...withoutBlanks({ keptNames }),
    roots: Object.fromEntries(Object.entries(roots).map(([folder, each]) => [folder, withoutBlanks(each)])),
    files,
  };
  return `${JSON.stringify(record, null, 2)}\n`;
}
