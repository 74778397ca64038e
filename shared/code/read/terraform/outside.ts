import { memberOf } from '../../../evaluate/terraform/access';
import type { NameScope } from '../../../evaluate/terraform/context';
import { asString } from '../../../evaluate/terraform/convert';
import { fail, known, NotKnown } from '../../../evaluate/terraform/failure';
import { encodeBase64 } from '../../../evaluate/terraform/functions/encoding';
import { someTime } from '../../../evaluate/terraform/functions/times';
import { asText, flatText, gapMark, joinedText, leavesOf } from '../../../evaluate/terraform/text';
import { stringType } from '../../../evaluate/terraform/type';
import {
  boolValue,
  nullValue,
  objectValue,
  setValue,
  stringValue,
  tupleValue,
} from '../../../evaluate/terraform/value';
import type { Document, ExpressionSite, Value } from '../../../evaluate/terraform/value-model';
import { folderOf, joinPath, lastPartOf, routeBetween } from '../../../support/paths';
import { parseTemplateFile } from '../../../syntax/hcl/parse';
import { howToReach } from './documents';
import type { RootEvaluation } from './evaluation';
import { filesMatching } from './fileset';
import { markingAsFixed, markingIn } from './marking';
import { gapAt } from './unknowns';

// The functions that reach outside the code: to the clock and to other files.

const whereOpened = 'This depends on where the folder lies when Terraform runs.';
const [top, aboveTop] = [Symbol('the top of the source'), Symbol('the folder above it')];
const leadsOut = `This path leads out of the open folder, where nothing is read. ${howToReach}`;

function pathFrom(identity: symbol, path: string, site: ExpressionSite): Value {
  return joinedText([
    { ...gapAt(whereOpened, site, undefined, stringType), identity, isPresent: true },
    stringValue(path === '.' ? '' : `/${path}`),
  ]);
}

/** A path from the top of the source, as an absolute one. */
export const absolutePath = (path: string, site: ExpressionSite): Value => pathFrom(top, path, site);

/** Terraform runs in the root's folder, so that is where a relative path starts. */
export function resolved(given: Value, { root }: Pick<RootEvaluation, 'root'>): string {
  const text = asText(given, 'The path');
  const flat = flatText(text);
  const [first] = leavesOf(text);
  const start = first?.kind === 'unknown' ? first.identity : undefined;
  if (start === aboveTop) throw new NotKnown(leadsOut);
  const isFromTop = start === top && flat.lastIndexOf(gapMark) === 0;
  const path = isFromTop ? joinPath('.', flat.slice(1)) : joinPath(root, asString(text, 'The path'));
  if (/^([/\\~]|[a-z]:)/i.test(flat))
    throw new NotKnown(
      'A full path may lead out of the open folder, so it is not read. Start it from path.module.',
    );
  if (/^\.\.(\/|$)/.test(path)) throw new NotKnown(leadsOut);
  return path;
}

/** The places that a path stands for. Terragrunt copies a unit's files over those of its module. */
function placesOf(path: Value, evaluation: RootEvaluation): string[] {
  const { root, overlay } = evaluation;
  const place = resolved(path, evaluation);
  const route = routeBetween(root, place);
  const isLaidOver = overlay !== undefined && route.startsWith('./') && !flatText(path).includes(gapMark);
  return isLaidOver ? [joinPath(overlay, route), place] : [place];
}

function fileAt(path: Value, evaluation: RootEvaluation): string {
  const places = placesOf(path, evaluation);
  return (
    places.filter((place) => evaluation.library.documents.files.has(place) !== false)[0] ??
    places.at(-1) ??
    ''
  );
}

function documentAt(path: Value, syntax: Document['syntax'], evaluation: RootEvaluation): Document {
  const { documents } = evaluation.library;
  const place = fileAt(path, evaluation);
  const file = documents.at(place, syntax);
  if (file) return file;
  if (documents.files.has(place) === false) fail(`There is no file ${place}.`);
  throw new NotKnown(documents.whyMissing(place));
}

function fileExists(path: Value, evaluation: RootEvaluation): Value {
  const { documents } = evaluation.library;
  const place = fileAt(path, evaluation);
  const isThere = documents.files.has(place);
  if (isThere === undefined) throw new NotKnown(documents.whyMissing(place));
  return boolValue(isThere);
}

function fileSet(folder: Value, pattern: Value, evaluation: RootEvaluation): Value {
  const { library, allowance } = evaluation;
  const paths = placesOf(folder, evaluation).flatMap((place) =>
    filesMatching(place, asString(pattern, 'The pattern'), library.documents, allowance.budget),
  );
  return setValue(stringType, paths.map(stringValue));
}

function contentOf(file: Document): Value {
  return {
    ...stringValue(file.text),
    site: { file, node: { kind: 'text', value: file.text, start: 0, end: file.end } },
  };
}

/** Renders a string as a template. One that is a whole file is traced into that file. */
export function rendered(
  template: Value,
  variables: Value,
  site: ExpressionSite,
  evaluation: RootEvaluation,
): Value {
  const text = asString(template, 'The template');
  // It is parsed anew for each call.
  const refusal = evaluation.spend(50 + text.length / 10, site);
  if (refusal) return refusal;
  const source = template.trail ? undefined : template.site?.file;
  const file =
    source?.syntax === 'text' ? evaluation.library.documents.at(source.path, 'template') : undefined;
  const { expression, problem } = parseTemplateFile(file?.text ?? text);
  if (problem)
    return evaluation.giveUp(problem.message, file ? { file, node: { kind: 'element', ...problem } } : site);
  const scope: NameScope = {
    lookup: (root, name) =>
      name === undefined ? memberOf(variables, root) : memberOf(memberOf(variables, root), name),
    call: (name, args, node) => callOutside(name, args, file ? { file, node } : site, evaluation),
    mark: file ? markingIn(file) : markingAsFixed(site, 'It is written in a template inside a string.'),
  };
  return evaluation.evaluate(expression, scope, (node) => (file ? { file, node } : site));
}

function baseName(path: Value): Value {
  const text = asText(path, 'The path');
  const name = lastPartOf(flatText(text));
  if (name.includes(gapMark)) known(text);
  return stringValue(name || (flatText(text) === '' ? '.' : '/'));
}

function dirName(path: Value, site: ExpressionSite, evaluation: RootEvaluation): Value {
  const text = asText(path, 'The path');
  if (text.kind !== 'unknown') return stringValue(joinPath(folderOf(`${flatText(text)}.`)));
  const own = resolved(text, evaluation);
  return own === '.' ? pathFrom(aboveTop, '.', site) : absolutePath(folderOf(own), site);
}

/** Undefined for any other function. */
export function callOutside(
  name: string,
  args: readonly Value[],
  site: ExpressionSite,
  evaluation: RootEvaluation,
): Value | undefined {
  const argument = (index: number): Value => args[index] ?? fail(`${name} needs more arguments.`);
  switch (name) {
    case 'timestamp':
    case 'plantimestamp': {
      const now = someTime(
        gapAt(`${name}() is the time of each run.`, site, { kind: 'clock', isStored: false }),
      );
      // No plan knows timestamp(), so whatever rests on that shows as a change in each.
      return name === 'timestamp' || now.kind !== 'unknown'
        ? now
        : { ...now, compareWith: evaluation.clock.compareWith };
    }
    case 'file':
      return contentOf(documentAt(argument(0), 'text', evaluation));
    case 'fileexists':
      return fileExists(argument(0), evaluation);
    case 'fileset':
      return fileSet(argument(0), argument(1), evaluation);
    case 'filebase64':
      return stringValue(encodeBase64(documentAt(argument(0), 'text', evaluation).text));
    case 'templatefile':
      return rendered(contentOf(documentAt(argument(0), 'text', evaluation)), argument(1), site, evaluation);
    case 'templatestring':
      return rendered(argument(0), argument(1), site, evaluation);
    case 'abspath':
      return absolutePath(resolved(argument(0), evaluation), site);
    case 'basename':
      return baseName(argument(0));
    case 'dirname':
      return dirName(argument(0), site, evaluation);
    // Terraform 0.11 had these two.
    case 'list':
      return tupleValue(args);
    case 'map':
      return objectValue(
        args.flatMap((key, index) =>
          index % 2 === 0 ? [[asString(key, 'The key'), args[index + 1] ?? nullValue()] as const] : [],
        ),
      );
    default:
      return undefined;
  }
}
