import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import { fixedDatum } from '../../../evaluate/arm/given';
import type { TemplateScope } from '../../../evaluate/arm/scope';
import {
  child,
  deferred,
  Members,
  textAt,
  type NamedValue,
  type TemplateValue,
} from '../../../evaluate/arm/value';
import type { BicepDocument } from '../../../evaluate/bicep/document';
import {
  computed,
  evaluateBicep,
  unknownValue,
  withNames,
  type BicepFunction,
  type BicepScope,
} from '../../../evaluate/bicep/evaluate';
import type { Place } from '../../../support/place';
import { rememberingAll, rememberingEach } from '../../../support/remember';
import { messageOf } from '../../../support/user-error';
import type {
  BicepFile,
  Declaration,
  Deployable,
  Import,
  ValueDeclaration,
} from '../../../syntax/bicep/syntax';
import { fileDocument, openDocument } from '../arm/document';
import { absenceOf } from '../arm/open';
import type { CodeFiles } from '../files';
import { bicepAt, isRemote, pathFrom } from './files';

/** What differs between a template, a parameter file and a file that is only imported from. */
interface Meanings {
  readonly parameter?: (declaration: ValueDeclaration, scope: BicepScope) => TemplateValue;
  readonly deployable?: (declaration: Deployable) => TemplateValue;
  readonly other?: BicepScope['valueNamed'];
}

/** Outputs and types have names of their own. */
const symbolsOf = rememberingEach(
  ({ declarations }: BicepFile) =>
    new Map(
      declarations
        .filter(({ kind }) => kind !== 'output' && kind !== 'type')
        .map((each) => [each.name, each]),
    ),
);

type Loader = (path: string, text: string, place: Place) => TemplateValue;

const inFile = (path: string): string => `This value is in ${path}. Change it there.`;

const loaders: Readonly<Record<string, Loader>> = {
  loadTextContent: (path, text, place) => fixedDatum(text.replace(/^\ufeff/, ''), place, inFile(path)),
  loadJsonContent(path, text) {
    const opened = openDocument(fileDocument(path, text));
    return 'value' in opened ? opened.value : unknownValue(opened.problem.place, opened.problem.message);
  },
  loadYamlContent(path, text, place) {
    try {
      return fixedDatum(z.json().parse(parseYaml(text)), place, inFile(path));
    } catch (error) {
      return unknownValue(place, `${path} is not valid YAML: ${messageOf(error).split('\n')[0]}`);
    }
  },
};

function loaded(files: CodeFiles, file: BicepFile, name: string): BicepFunction | undefined {
  const load = Object.hasOwn(loaders, name) ? loaders[name] : undefined;
  if (!load) return undefined;
  return ([route, filter], place) => {
    const path = pathFrom(file, textAt(route) ?? '');
    const text = files.read(path);
    if (text === undefined) return unknownValue(place, absenceOf(files, path).message);
    const keys =
      name === 'loadTextContent' ? [] : (textAt(filter) ?? '').split('.').filter((key) => !/^\$?$/.test(key));
    return (
      child(load(path, text, place), ...keys) ??
      unknownValue(place, `Only a path of plain keys is followed into ${path}.`)
    );
  };
}

const builtIn = new Map<string, BicepFunction>([
  ['any', ([value], place) => value ?? computed(null, place)],
  [
    'readEnvironmentVariable',
    ([name], place) =>
      unknownValue(
        place,
        `This comes from the environment variable ${textAt(name) ?? ''}, when the template is deployed.`,
      ),
  ],
]);

/** The names that a file declares and imports. */
export function scopeOfFile(
  files: CodeFiles,
  document: BicepDocument,
  arm: TemplateScope,
  meanings: Meanings = {},
): BicepScope {
  const { file, placeAt } = document;
  const symbols = symbolsOf(file);
  const importedFrom = rememberingAll((source: string): BicepScope | null => {
    const other = isRemote(source) ? undefined : bicepAt(files, pathFrom(file, source));
    return other ? scopeOfFile(files, other, arm) : null;
  });

  function imported({ source, original, start }: Import): TemplateValue {
    const other = importedFrom(source);
    const unread = unknownValue(placeAt(start), `This is imported from ${source}, which was not read.`);
    if (!other) return unread;
    if (original !== undefined) return other.valueNamed(original) ?? unread;
    const variables = other.document.file.declarations.filter(({ kind }) => kind === 'var');
    return computed(
      new Members(variables.map(({ name }): NamedValue => [name, other.valueNamed(name) ?? unread])),
      placeAt(start),
    );
  }

  function meaningOf(declaration: Declaration): TemplateValue | undefined {
    if (declaration.kind === 'import') return imported(declaration);
    if ('source' in declaration) return meanings.deployable?.(declaration);
    if (declaration.kind === 'param') return meanings.parameter?.(declaration, scope);
    return declaration.value && evaluateBicep(declaration.value, scope);
  }

  const valueOf = rememberingEach((declaration: Declaration) =>
    deferred(
      () => meaningOf(declaration) ?? unknownValue(placeAt(declaration.start), 'This has no value here.'),
    ),
  );

  function ownFunction(name: string): BicepFunction | undefined {
    const [first = '', member] = name.split('.');
    const declaration = symbols.get(first);
    if (declaration?.kind === 'import')
      return arm.budget.deeper(() =>
        importedFrom(declaration.source)?.functionNamed(declaration.original ?? member ?? ''),
      );
    const lambda = declaration?.kind === 'func' ? declaration.value : undefined;
    if (lambda?.kind !== 'lambda') return undefined;
    return (args) => evaluateBicep(lambda.body, withNames(scope, lambda.names, args));
  }

  const scope: BicepScope = {
    document,
    arm,
    valueNamed(name) {
      const declaration = symbols.get(name);
      return declaration ? valueOf(declaration) : meanings.other?.(name);
    },
    functionNamed: (name) => ownFunction(name) ?? loaded(files, file, name) ?? builtIn.get(name),
  };
  return scope;
}
