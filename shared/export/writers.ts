import type { Target } from '../project/export-formats';
import type { Project } from '../project/read/project';
import type { ExportFormat } from '../project/schema';
import { joinPath } from '../support/paths';
import { claimsOf, type Claim } from './adoption/claims';
import {
  adoptionNotices,
  templateAdoptionNotices,
  type AdoptionNotices,
  type ClaimsByRoot,
} from './adoption/notices';
import { changedLinkNotices } from './arm/changed-links';
import { armNotices } from './arm/notices';
import { armTemplate, emitArm } from './arm/root';
import type { Deployment, ExportedFiles } from './deployment';
import { templateEventNotices, terraformEventNotices } from './event-notices';
import { holdingsOf, type Holding } from './record/holdings';
import type { LastExport } from './record/recall';
import type { Memory, Upgrade } from './record/record';
import { templateSecretNotices, terraformSecretNotices } from './secret-notices';
import { terraformOf } from './terraform/calls';
import { embedNotices } from './terraform/notices';
import { rebootOverride } from './terraform/reboot-override';
import { emitTerraform } from './terraform/root';
import { deletionPage, movesFile, type RootResources } from './upgrade/files';
import type { OldExport } from './upgrade/old-export';
import { readOldTemplate } from './upgrade/old-template';
import { readOldTerraform } from './upgrade/old-terraform';

interface OldFolder {
  readonly folder: string;
  readonly files: Map<string, string>;
  readonly last: LastExport;
  readonly subscriptionId: string | null;
  readonly resourceGroup: string | null;
}

/** All that an export does in its format's own way. */
interface FormatWriter {
  readonly code: (deployment: Deployment, target: Target, claims: readonly Claim[]) => ExportedFiles;
  /** The schedules alone, without the setup around them. */
  readonly preview: (deployment: Deployment, target: Target) => string;
  readonly holdings: (deployment: Deployment, target: Target) => Holding[];
  readonly claims: (project: Project, deployment: Deployment, target: Target) => Claim[];
  readonly adoptionNotices: (roots: ClaimsByRoot, target: Target, project: Project) => AdoptionNotices;
  readonly notices: (deployment: Deployment, target: Target) => Iterable<string>;
  readonly eventNotices: (deployment: Deployment, target: Target) => Iterable<string>;
  readonly secretNotices: (deployment: Deployment, target: Target) => Iterable<string>;
  /** The files and notices that depend on what the last export held. */
  readonly sinceLast: (
    last: LastExport,
    roots: readonly { readonly folder: string; readonly deployment: Deployment }[],
    memory: Memory,
    target: Target,
  ) => { files: ExportedFiles; notices: string[] };
  /** Null unless the folder holds an export of project format 1. */
  readonly readOld: (old: OldFolder) => OldExport | null;
  readonly upgradeFiles: (upgrade: Upgrade, target: Target, resources: RootResources) => ExportedFiles;
  /** Says what becomes of the old parts that the new code leaves out. */
  readonly leavingOut: (names: string) => string;
}

const terraform: FormatWriter = {
  code: emitTerraform,
  preview: terraformOf,
  holdings: holdingsOf,
  claims: claimsOf,
  adoptionNotices,
  notices: embedNotices,
  eventNotices: terraformEventNotices,
  secretNotices: terraformSecretNotices,
  sinceLast: ({ record }, _roots, memory, target) => rebootOverride(record, memory, target),
  readOld: ({ files, subscriptionId }) => readOldTerraform(files, subscriptionId),
  upgradeFiles: movesFile,
  leavingOut: (names) =>
    `The next apply destroys ${names}, with the assignments and links that the old code gave them.`,
};

const arm: FormatWriter = {
  code: emitArm,
  preview: armTemplate,
  // A template has no state, so it holds nothing and can take nothing over.
  holdings: () => [],
  claims: () => [],
  adoptionNotices: (_roots, _target, project) => templateAdoptionNotices(project),
  notices: armNotices,
  eventNotices: templateEventNotices,
  secretNotices: templateSecretNotices,
  sinceLast: ({ templates }, roots) => ({
    files: new Map(),
    notices: roots.flatMap(({ folder, deployment }) => [
      ...changedLinkNotices(templates?.get(folder) ?? '', deployment),
    ]),
  }),
  readOld: ({ folder, files, last, subscriptionId, resourceGroup }) => {
    // Nothing in a template tells which release wrote it, so the record has to.
    const template = last.record?.remembers ? undefined : files.get(joinPath(folder, 'azuredeploy.json'));
    return template === undefined ? null : readOldTemplate(template, { subscriptionId, resourceGroup });
  },
  upgradeFiles: deletionPage,
  leavingOut: (names) =>
    `The template leaves out ${names}. A deployment deletes nothing, so each of them keeps patching machines until you delete it in Azure.`,
};

const writers: Readonly<Record<ExportFormat, FormatWriter>> = { terraform, azapi: terraform, arm };

export const writerOf = ({ format }: Target): FormatWriter => writers[format];
