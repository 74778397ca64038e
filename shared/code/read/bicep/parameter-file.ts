import { TemplateBudget } from '../../../evaluate/arm/budget';
import { emptyScope } from '../../../evaluate/arm/scope';
import {
  child,
  datumOf,
  deferred,
  entriesOf,
  Members,
  type NamedValue,
  type TemplateValue,
} from '../../../evaluate/arm/value';
import { editDocument, type BicepDocument } from '../../../evaluate/bicep/document';
import { computed, evaluateBicep, unknownValue } from '../../../evaluate/bicep/evaluate';
import { Unknown } from '../../../evaluate/datum';
import { isJsonObject } from '../../../support/json';
import { refuse } from '../../../support/user-error';
import { printBicep } from '../../../syntax/bicep/edit';
import { LimitReached } from '../../../syntax/budget';
import { lineEndIn } from '../../../syntax/data';
import { insertAt } from '../../../syntax/hcl/edit-apply';
import type { Opened } from '../arm/document';
import { isBicepParameters } from '../arm/file-kinds';
import { absenceOf, openAt } from '../arm/open';
import { FileMemo } from '../file-memo';
import type { CodeFiles, Snapshot } from '../files';
import { bicepAt, pathFrom, syntaxProblemOf } from './files';
import { scopeOfFile } from './names';

/** What the file leaves to the pipeline, such as an environment variable, the user can give. */
function askedFor(name: string, value: TemplateValue): TemplateValue {
  return deferred(() => {
    const content = value.content();
    if (!(content instanceof Unknown) || content.parts || content.cause.kind !== 'other') return value;
    return computed(new Unknown(content.reason, content.place, { kind: 'input', name }), content.place);
  });
}

/** Its own values come after those of the file that it extends. */
function valuesIn(files: CodeFiles, document: BicepDocument, budget: TemplateBudget): NamedValue[] {
  const { file, placeAt } = document;
  const base = file.extended === undefined ? undefined : bicepAt(files, pathFrom(file, file.extended));
  const inherited = computed(
    new Members(base ? budget.deeper(() => valuesIn(files, base, budget)) : []),
    placeAt(0),
  );
  const scope = scopeOfFile(files, document, emptyScope(budget), {
    parameter: ({ value, start }, own) =>
      value ? evaluateBicep(value, own) : unknownValue(placeAt(start), 'It has no value.'),
    other: (name) => (name === 'base' ? inherited : child(inherited, name)),
  });
  const own = file.declarations.flatMap(({ kind, name }): NamedValue[] => {
    const value = kind === 'param' ? scope.valueNamed(name) : undefined;
    return value ? [[name, askedFor(name, value)]] : [];
  });
  return [...entriesOf(inherited), ...own];
}

/** In the form of a parameter file in JSON. */
function asParameterFile(document: BicepDocument, values: readonly NamedValue[]): TemplateValue {
  const start = document.placeAt(0);
  const holding = (key: string, value: TemplateValue): TemplateValue =>
    computed(new Members([[key, value]]), start);
  return holding('parameters', {
    ...computed(new Members(values.map(([name, value]) => [name, holding('value', value)])), start),
    whyFixed: () => null,
    put(editor, name, json) {
      if (!isJsonObject(json)) refuse(start, 'A parameter is taken out of this file by hand.');
      editDocument(editor, document, ({ text }) => {
        const lineEnd = lineEndIn(text);
        const code = `param ${name} = ${printBicep(json['value'], lineEnd)}${lineEnd}`;
        return [insertAt(text.length, text.endsWith('\n') ? code : lineEnd + code)];
      });
    },
  });
}

function open(files: CodeFiles, path: string): Opened {
  const document = bicepAt(files, path);
  if (!document) return { problem: absenceOf(files, path) };
  const chain = new Set([path]);
  for (const each of chain) {
    const link = bicepAt(files, each);
    const problem = link ? syntaxProblemOf(link) : absenceOf(files, each);
    if (problem) return { problem };
    if (link?.file.extended !== undefined) chain.add(pathFrom(link.file, link.file.extended));
  }
  try {
    const budget = new TemplateBudget();
    const value = asParameterFile(document, valuesIn(files, document, budget));
    // Worked out at once, so that each file that it loads is noted, and no later use meets a limit.
    datumOf(value, budget);
    return { value };
  } catch (error) {
    if (!(error instanceof LimitReached)) throw error;
    return { problem: { message: `This file was not read. ${error.message}`, place: document.placeAt(0) } };
  }
}

const opened = new FileMemo<Opened>();

/** A parameter file of either kind. */
export function openParameters(from: Snapshot | CodeFiles, path: string): Opened {
  return isBicepParameters(path) ? opened.get(from, path, (files) => open(files, path)) : openAt(from, path);
}
