import { slotIn } from '../../../evaluate/arm/assign';
import { parseJson } from '../../../evaluate/arm/functions/strings';
import { fixedDatum } from '../../../evaluate/arm/given';
import { passedValue, type TemplateArguments } from '../../../evaluate/arm/template-scope';
import { joinText } from '../../../evaluate/arm/text';
import { child, fixed, textAt, unknownAt, type TemplateValue } from '../../../evaluate/arm/value';
import { Unknown, type Datum } from '../../../evaluate/datum';
import { folderOf, lastPartOf } from '../../../support/paths';
import { quoted } from '../../../support/words';
import type { RootInputs } from '../../resource-instance';
import { doubtAbout } from '../environments/doubt';
import type { Opened } from './document';

const stemOf = (path: string): string =>
  lastPartOf(path)
    .toLowerCase()
    .replace(/\.\w+$/, '')
    .replace(/[._-]template$/, '');
const usualTemplate = /^(template|azuredeploy|main|maintemplate|deploy)$/;

/**
 * The parameter files beside a template, or in a `parameters` folder beside it. One belongs to the template that
 * its name starts with and, failing that, to the folder's only template or the one with a usual name. In a
 * `parameters` folder one level up, only the name counts.
 */
export function parameterFilesOf(
  template: string,
  siblings: readonly string[],
  candidates: readonly string[],
): string[] {
  const folder = folderOf(template);
  const stems = siblings.map(stemOf).toSorted((a, b) => b.length - a.length);
  const own = stemOf(template);
  return candidates.filter((path) => {
    const home = folderOf(path);
    const isParametersOf = (parent: string): boolean =>
      folderOf(home) === parent && /^param(eter)?s$/i.test(lastPartOf(home));
    const isBeside = home === folder || isParametersOf(folder);
    if (!isBeside && !isParametersOf(folderOf(folder))) return false;
    const name = lastPartOf(path).toLowerCase();
    const owner = stems.find(
      (stem) => name.startsWith(stem) && /^([._-]|param)/.test(name.slice(stem.length)),
    );
    return owner === undefined
      ? isBeside && (siblings.length === 1 || usualTemplate.test(own))
      : owner === own;
  });
}

/** `az` also takes a file that has the parameters at its top. */
export const parametersIn = (file: TemplateValue): TemplateValue => child(file, 'parameters') ?? file;

function typedValue(name: string, text: string, declaration: TemplateValue): Datum {
  const type = textAt(declaration, 'type')?.toLowerCase();
  if (type === 'string' || type === 'securestring') return text;
  const json = parseJson(type === 'bool' ? text.toLowerCase() : text);
  if (json !== undefined) return json;
  if (type === undefined) return text;
  return new Unknown(
    `${quoted(text)} is no value for the ${type} parameter ${quoted(name)}.`,
    declaration.place(),
    { kind: 'input', name },
  );
}

/** As in `${AZURE_ENV_NAME}` or `${HOUR=22}`, which azd and envsubst fill in from the environment. */
const placeholder = /(\$\{[A-Z_][A-Z\d_]*(?::?[=-][^{}]*)?\})/;

function withPlaceholders(value: TemplateValue, name: string): TemplateValue {
  const pieces = textAt(value)?.split(placeholder) ?? [];
  if (pieces.length < 2) return value;
  const reason = `${pieces[1]?.replace(/[:=-].*/, '}')} is filled in when the template is deployed.`;
  const unknown = (): Unknown => new Unknown(reason, value.place(), { kind: 'input', name });
  return fixed(
    joinText(pieces.map((piece, index) => (index % 2 ? unknown() : piece))),
    value.place(),
    reason,
  );
}

/** The user's own values come first, then the files from the last to the first. */
export function rootArguments(files: readonly Opened[], inputs: RootInputs): TemplateArguments {
  const last = files.at(-1);
  const typed = new Map(Object.entries(inputs.values).map(([name, text]) => [name.toLowerCase(), text]));
  return {
    isOpen: true,
    valueOf(name, declaration) {
      const text = typed.get(name.toLowerCase());
      if (text !== undefined) {
        const reason = `The value of ${quoted(name)} was given as an input, and is in no file. Change the input.`;
        return fixedDatum(typedValue(name, text, declaration), declaration.place(), reason);
      }
      const doubt = doubtAbout(name.toLowerCase(), inputs)?.reason;
      if (doubt) {
        const unknown = new Unknown(doubt, declaration.place(), { kind: 'input', name });
        return fixedDatum(unknown, declaration.place(), doubt);
      }
      for (const file of files.toReversed()) {
        if ('problem' in file) {
          // The default would be a guess, since the file may well set it.
          const { place } = file.problem;
          const reason = `The parameter file ${place.file} could not be read.`;
          return fixed(unknownAt(place, reason), place, reason);
        }
        const passed = passedValue(parametersIn(file.value), name);
        if (passed) return withPlaceholders(passed, name);
      }
      return undefined;
    },
    slotFor:
      last && 'value' in last ? (name) => slotIn(parametersIn(last.value), [name, 'value']) : undefined,
  };
}
