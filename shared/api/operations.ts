import { z } from 'zod';
import { limits } from '../support/limits';
import { command, windowAction } from './commands';
import { crashDraftOperations } from './crash-drafts';
import { moduleOperations } from './modules';
import { terraformRequest, terraformResult, terraformSurvey } from './terraform';

const nothing = z.null();
const projectText = z.string().max(limits.fileBytes);

export const theme = z.enum(['system', 'light', 'dark']);
export type Theme = z.infer<typeof theme>;

const session = z.object({
  folder: z.object({ path: z.string(), name: z.string() }).nullable(),
  recent: z.array(z.string()),
  /** False in a browser, which has no native dialog and stays in the folder that it was started on. */
  isDesktop: z.boolean(),
  theme,
  fixedNow: z.number().nullable(),
});
export type Session = z.infer<typeof session>;

const fileChange = z.object({
  path: z.string(),
  action: z.enum(['create', 'update', 'delete', 'keep']),
  before: z.string().nullable(),
  after: z.string().nullable(),
  /** What is on disk is not what an export wrote, so the change would lose someone's work. */
  handEdited: z.boolean(),
});
export type FileChange = z.infer<typeof fileChange>;

const exportPreview = z.object({
  changes: z.array(fileChange),
  notices: z.array(z.string()),
  /** The notices about resources that were to be adopted, and that the next plan would destroy. */
  notKept: z.array(z.string()),
  /** The notice that says how to move Terraform's state, where a schedule or scope changes root. */
  stateMove: z.string().nullable(),
  /** Changes whenever the diff does, so that a write can be tied to what the user saw. */
  fingerprint: z.string(),
});
export type ExportPreview = z.infer<typeof exportPreview>;

const schemas = {
  'session.get': { input: nothing, output: session },
  'session.setTheme': { input: theme, output: nothing },
  'folder.pick': { input: nothing, output: session.nullable() },
  'folder.openRecent': { input: z.string(), output: session },
  'folder.openExample': { input: nothing, output: session },
  /** For each path, a text that changes whenever that file does. The page asks often, and reads only what has changed. */
  'folder.stamps': { input: z.array(z.string()).max(100), output: z.array(z.string()) },
  'project.read': { input: nothing, output: z.string().nullable() },
  'project.save': {
    input: z.strictObject({ text: projectText, replaces: projectText.nullable() }),
    output: z.enum(['saved', 'changed-outside']),
  },
  'inventory.read': {
    input: z.string(),
    output: z.union([
      z.string(),
      z
        .array(z.object({ name: z.string(), rows: z.array(z.array(z.string()).readonly()).readonly() }))
        .readonly(),
    ]),
  },
  'inventory.write': {
    input: z.strictObject({
      path: z.string().regex(/\.csv$/i),
      text: z.string(),
      overwrite: z.boolean(),
      /** The files that the code reads, which even `overwrite` must spare. */
      read: z.array(z.string()).optional(),
    }),
    output: z.enum(['written', 'exists']),
  },
  'export.preview': { input: z.strictObject({ text: projectText, id: z.string() }), output: exportPreview },
  'export.cancel': { input: z.string(), output: nothing },
  'export.write': {
    input: z.strictObject({ text: projectText, fingerprint: z.string(), force: z.boolean() }),
    output: nothing,
  },
  ...moduleOperations,
  ...crashDraftOperations,
  'trust.get': { input: nothing, output: z.boolean() },
  'trust.set': { input: z.boolean(), output: nothing },
  'terraform.survey': { input: nothing, output: terraformSurvey },
  'terraform.setPath': { input: z.string(), output: nothing },
  'terraform.run': { input: terraformRequest, output: terraformResult },
  'terraform.cancel': { input: nothing, output: nothing },
  'window.setUnsaved': { input: z.boolean(), output: nothing },
  'window.act': { input: windowAction, output: nothing },
  'window.close': { input: nothing, output: nothing },
};

export type OperationName = keyof typeof schemas;
export type Input<Name extends OperationName> = z.infer<(typeof schemas)[Name]['input']>;
export type Output<Name extends OperationName> = z.infer<(typeof schemas)[Name]['output']>;

/** All that the page can ask of its host. Each side parses what the other sends. */
export const operations: {
  readonly [Name in OperationName]: { input: z.ZodType<Input<Name>>; output: z.ZodType<Output<Name>> };
} = schemas;

/** These start a program on the folder's code, or on a provider or module that it names. The user must allow that. */
export const runsCode = (name: OperationName): boolean =>
  ['terraform.run', 'terraform.readSchema', 'terraform.fetchModule', 'bicep.build'].includes(name);

export const request = z.strictObject({
  operation: z.custom<OperationName>(
    (name) => typeof name === 'string' && Object.hasOwn(schemas, name),
    'Unknown operation',
  ),
  input: z.unknown(),
});

export const reply = z.discriminatedUnion('ok', [
  z.object({ ok: z.literal(true), output: z.unknown() }),
  z.object({
    ok: z.literal(false),
    message: z.string(),
    place: z.object({ file: z.string(), line: z.number(), column: z.number().optional() }).optional(),
  }),
]);
export type Reply = z.infer<typeof reply>;

export const hostEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('terraform-output'), line: z.string() }),
  z.object({ type: z.literal('command'), command }),
  z.object({ type: z.literal('open-recent'), path: z.string() }),
]);
export type HostEvent = z.infer<typeof hostEvent>;
