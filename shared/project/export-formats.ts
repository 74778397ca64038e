import type { ExportFormat, ExportLayout, ProjectFile } from './schema';

// Code asks this table, and never for a format's name, so that a new format cannot pass for another.
// `export/writers.ts` has the code that writes each.

export type Provider = 'azurerm' | 'azapi';

export interface ExportLanguage {
  readonly name: string;
  readonly label: string;
  readonly fileEnding: string;
  readonly usualFolder: string;
  readonly usualFormat: ExportFormat;
}

interface FormatTraits {
  readonly label: string;
  readonly language: ExportLanguage;
  /** The Terraform provider that deploys it. Null where Terraform does not. */
  readonly provider: Provider | null;
  /** It can be added to a root module of the user's. */
  readonly canEmbed: boolean;
  /** All its resources go to the resource group that it is deployed to. */
  readonly hasOneGroup: boolean;
  /** A machine that is a Terraform expression becomes an input, so the expression need not be in reach. */
  readonly asksForMachineIds: boolean;
}

const hcl: ExportLanguage = {
  name: 'HCL',
  label: 'Terraform code',
  fileEnding: '.tf',
  usualFolder: 'terraform',
  usualFormat: 'terraform',
};
const inTerraform = { language: hcl, canEmbed: true, hasOneGroup: false, asksForMachineIds: false };

export const formatTraits: Readonly<Record<ExportFormat, FormatTraits>> = {
  terraform: { ...inTerraform, label: 'Terraform (azurerm)', provider: 'azurerm' },
  azapi: { ...inTerraform, label: 'Terraform (azapi)', provider: 'azapi' },
  arm: {
    label: 'ARM template',
    language: {
      name: 'ARM',
      label: 'ARM template',
      fileEnding: '.json',
      usualFolder: 'arm',
      usualFormat: 'arm',
    },
    provider: null,
    canEmbed: false,
    hasOneGroup: true,
    asksForMachineIds: true,
  },
};

export const exportLanguages = [...new Set(Object.values(formatTraits).map(({ language }) => language))];

export interface Target {
  readonly format: ExportFormat;
  readonly layout: ExportLayout;
}

/** A target is what was asked for, else what the project names, else our default. */
export function targetOf(file: ProjectFile, asked: Partial<Target> = {}): Target {
  const format = asked.format ?? file.export?.format ?? 'terraform';
  const layout = asked.layout ?? file.export?.layout ?? 'root';
  return { format, layout: formatTraits[format].canEmbed ? layout : 'root' };
}

export const languageOf = ({ format }: Target): ExportLanguage => formatTraits[format].language;

export const isTerraform = ({ format }: Target): boolean => formatTraits[format].provider !== null;
