import { child, entriesOf, textAt } from '../../../evaluate/arm/value';
import { groupBy, sortedBy } from '../../../support/collections';
import { folderOf, joinPath, lastPartOf } from '../../../support/paths';
import { once } from '../../../support/remember';
import { LimitReached } from '../../../syntax/limits';
import { wantsMachines } from '../../dialects/machines';
import type {
  CodeFiles,
  ResourceInstance,
  ReadProblem,
  Root,
  RootInputs,
  Wants,
} from '../../resource-instance';
import { Allowance } from '../allowance';
import { fileDocument, openDocument, readOnly, type JsonDocument, type Opened } from './document';
import { isBicep, isCandidate, kindOf, lineOfWanted, type Kind } from './file-kinds';
import { hasParameterFileName, parameterFilesOf, parametersIn, rootArguments } from './parameter-files';
import { TemplateReader } from './resources';
import { savedResources } from './saved';

export { looksLikeArm } from './file-kinds';

const startOf = (file: string): ReadProblem['place'] => ({ file, line: 1, column: 1 });

function documentOf(path: string, text: string): JsonDocument {
  const document = fileDocument(path, text);
  const reason = 'This is built from Bicep. Make the change in the Bicep file.';
  // The lines of the built JSON are not those of the file.
  if (isBicep(path)) return readOnly({ ...document, placeAt: () => startOf(path) }, reason);
  const opened = openDocument(document);
  return 'value' in opened && textAt(opened.value, 'metadata', '_generator', 'name') === 'bicep'
    ? readOnly(document, reason)
    : document;
}

function rootAt(
  path: string,
  resources: readonly ResourceInstance[],
  problems: readonly ReadProblem[],
): Root {
  return { path, language: 'arm', varFiles: { used: [], offered: [] }, resources, problems };
}

class ArmFiles {
  private readonly kinds = new Map<string, Kind>();
  private readonly opened = new Map<string, Opened>();
  private readonly templatesByFolder;
  private readonly parameterFiles;
  private readonly templateCount;
  private readonly allowance: Allowance;
  private readonly machineAllowance: Allowance;
  readonly linked = new Set<string>();

  constructor(
    private readonly files: CodeFiles,
    private readonly wants: Wants,
  ) {
    this.allowance = new Allowance(files.characters, files.refuse);
    this.machineAllowance = new Allowance(files.characters);
    for (const path of files.paths.filter(isCandidate)) {
      const text = files.read(path);
      const isLost = files.problemWith(path) !== undefined && hasParameterFileName(path);
      const kind = text === undefined ? (isLost ? 'parameters' : undefined) : kindOf(path, text);
      if (kind) this.kinds.set(path, kind);
    }
    this.templatesByFolder = groupBy(this.pathsOf('template'), folderOf);
    this.templateCount = this.pathsOf('template').length;
    this.parameterFiles = this.pathsOf('parameters').sort();
  }

  private pathsOf(wanted: Kind): string[] {
    return [...this.kinds].flatMap(([path, kind]) => (kind === wanted ? [path] : []));
  }

  private open(path: string): Opened {
    const text = this.files.read(path);
    const message = this.files.problemWith(path) ?? `${path} was not found in the folder.`;
    const opened =
      this.opened.get(path) ??
      (text === undefined
        ? { problem: { message, place: startOf(path) } }
        : openDocument(documentOf(path, text)));
    this.opened.set(path, opened);
    return opened;
  }

  read(path: string, inputs: RootInputs): Root | undefined {
    const kind = this.kinds.get(path);
    if (kind === 'template') return this.readTemplate(path, inputs);
    const unreadable = kind ? undefined : this.files.problemWith(path);
    if (unreadable) return rootAt(path, [], [{ message: unreadable, place: startOf(path) }]);
    if (kind !== 'bicep' && kind !== 'saved') return undefined;
    const line = lineOfWanted(this.files.read(path) ?? '', this.wants);
    if (kind === 'saved') return this.readSaved(path, line !== undefined);
    const message = 'This Bicep file was not read. Pass --bicep to build it with the Bicep command line.';
    return line ? rootAt(path, [], [{ message, place: { file: path, line, column: 1 } }]) : undefined;
  }

  private readSaved(path: string, namesWanted: boolean): Root | undefined {
    const opened = this.open(path);
    if ('problem' in opened) return namesWanted ? rootAt(path, [], [opened.problem]) : undefined;
    try {
      const resources = savedResources(opened.value, this.wants);
      return resources.length > 0 ? rootAt(path, resources, []) : undefined;
    } catch (error) {
      if (!(error instanceof LimitReached)) throw error;
      return rootAt(
        path,
        [],
        [{ message: `This file was not read. ${error.message}`, place: startOf(path) }],
      );
    }
  }

  /** They are not read, but while there are some, the template's defaults would be a guess. */
  private bicepParametersOf(template: string): Opened[] {
    if (!isBicep(template)) return [];
    const message =
      'A .bicepparam file is not read. Turn it into JSON with `bicep build-params`, and choose that.';
    return this.files.paths.flatMap((path) => {
      const route =
        /\.bicepparam$/i.test(path) && /^\s*using\s+'([^']+)'/m.exec(this.files.read(path) ?? '')?.[1];
      return route && joinPath(folderOf(path), route) === template
        ? [{ problem: { message, place: startOf(path) } }]
        : [];
    });
  }

  private readTemplate(path: string, inputs: RootInputs): Root | undefined {
    const opened = this.open(path);
    if ('problem' in opened) return rootAt(path, [], [opened.problem]);
    // A template spec or a policy only holds a template.
    if (!child(opened.value, 'resources') && !child(opened.value, '$schema'))
      return this.readSaved(path, false);
    const beside = parameterFilesOf(
      path,
      this.templatesByFolder.get(folderOf(path)) ?? [],
      this.parameterFiles,
    );
    // Azure refuses a file that sets a parameter which the template lacks, so that one is meant for another.
    const fits = (file: Opened): boolean =>
      'problem' in file ||
      entriesOf(parametersIn(file.value)).every(([name]) => child(opened.value, 'parameters', name));
    const isNamedAfter = (file: string): boolean =>
      lastPartOf(file).startsWith(lastPartOf(path).replace(/\w+$/, ''));
    // On the command line, one choice is made for all the templates of a folder.
    const chosen = inputs.varFiles.filter(
      (file) =>
        isCandidate(file) && (this.templateCount === 1 || beside.includes(file) || fits(this.open(file))),
    );
    const used =
      chosen.length > 0
        ? chosen
        : beside.filter((file) => beside.length === 1 && (isNamedAfter(file) || fits(this.open(file))));
    const parameterFiles =
      used.length > 0 ? used.map((file) => this.open(file)) : this.bicepParametersOf(path);

    const readFor = (wants: Wants, allowance: Allowance): TemplateReader => {
      const reader = new TemplateReader(
        wants,
        (link) =>
          this.kinds.get(link) === 'template' || this.files.problemWith(link) ? this.open(link) : undefined,
        allowance,
      );
      reader.read(opened.value, rootArguments(parameterFiles, inputs.values), null, [path]);
      return reader;
    };
    const reader = readFor(this.wants, this.allowance);
    for (const link of reader.linked) this.linked.add(link);
    const problems = [
      ...parameterFiles.flatMap((file) => ('problem' in file ? [file.problem] : [])),
      ...reader.problems,
    ];
    return {
      ...rootAt(path, reader.resources, problems),
      varFiles: { used, offered: beside.filter((file) => !used.includes(file)) },
      takes: (name) => child(opened.value, 'parameters', name) !== undefined,
      machines: once(() => ({
        resources: readFor(wantsMachines, this.machineAllowance).resources,
        limit: this.machineAllowance.end,
      })),
    };
  }
}

/** Every template and every file saved from Azure, or the one at `only`. A linked template is read only through its link. */
export function readArmRoots(
  files: CodeFiles,
  inputsOf: (root: string) => RootInputs,
  wants: Wants,
  only?: string,
): Root[] {
  if (only !== undefined && !isCandidate(only)) return [];
  const source = new ArmFiles(files, wants);
  const paths = only === undefined ? sortedBy(files.paths.filter(isCandidate), (path) => path) : [only];
  return paths
    .flatMap((path) => (source.linked.has(path) ? [] : (source.read(path, inputsOf(path)) ?? [])))
    .filter(({ path }) => !source.linked.has(path));
}
