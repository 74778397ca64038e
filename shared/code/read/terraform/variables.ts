import { emptyScope } from '../../../evaluate/terraform/evaluate';
import { isPrimitive } from '../../../evaluate/terraform/type';
import { objectValue, stringValue } from '../../../evaluate/terraform/value';
import type { Document, Value } from '../../../evaluate/terraform/value-model';
import { Variable } from '../../../evaluate/terraform/variable';
import { unique } from '../../../support/collections';
import { lastPartOf } from '../../../support/paths';
import { parseExpression } from '../../../syntax/hcl/parse';
import { plainText } from '../../../syntax/hcl/query';
import type { Attribute, Block, HclFile } from '../../../syntax/hcl/syntax';
import { doubtAbout } from '../environments/doubt';
import { firstLabelOf } from './configuration';
import { placeIn, siteAt, topOf, type Documents } from './documents';
import { orUnknown, type RootEvaluation } from './evaluation';
import { markingAsFixed, markingIn } from './marking';
import { argumentsIn, type Section } from './section';
import { gapAt } from './unknowns';

/** Terraform 0.11 wrote types in quotes, and its lists and maps could hold anything. */
function modernised(attribute: Attribute): Attribute {
  const word = attribute.name === 'type' ? plainText(attribute.value) : undefined;
  if (word === undefined) return attribute;
  const { start, end } = attribute.value;
  return { ...attribute, value: { kind: 'variable', name: word === 'string' ? word : 'any', start, end } };
}

function withVariable(
  section: Section,
  evaluation: RootEvaluation,
  work: (variable: Variable) => Value,
): Value {
  const all = [...section.arguments.values()];
  const broken = all.find(({ problem, attribute }) => problem && attribute.name !== 'description');
  if (broken) return evaluation.valueOf(broken);
  const block = { ...section.block, items: all.map(({ attribute }) => modernised(attribute)) };
  return orUnknown(siteAt(section.file, section.block), () =>
    work(
      new Variable(firstLabelOf(section), block, evaluation.allowance.part(), (name) => ({
        ...emptyScope,
        mark: markingIn(section.arguments.get(name)?.file ?? section.file),
      })),
    ),
  );
}

export function holderFor(file: Document, container: Block | HclFile): Value {
  return { ...objectValue([]), site: siteAt(file, container), trail: { kind: 'arguments', file, container } };
}

export function childVariable(
  section: Section,
  call: Section,
  given: Value | undefined,
  evaluation: RootEvaluation,
): Value {
  return withVariable(section, evaluation, (variable) =>
    variable.valueFor(given, holderFor(call.file, call.block)),
  );
}

/** Of the var-files in a root's folder, those that Terraform loads by itself, in its order. */
export function automaticAmong(own: readonly string[]): string[] {
  return [
    ...own.filter((path) => /^terraform\.tfvars(\.json)?$/.test(lastPartOf(path))),
    ...own.filter((path) => /\.auto\.tfvars(\.json)?$/.test(path)),
  ];
}

/** In the order in which later ones win. */
export function varFilesOf({ library, root, inputs }: RootEvaluation): string[] {
  const automatic = automaticAmong(library.documents.files.varFilesIn(root));
  return unique([...automatic, ...inputs.varFiles].reverse()).reverse();
}

/** What a program that starts Terraform hands to it. */
export interface Launcher {
  /** A variable's value from `-var`, which wins over the var-files. */
  readonly flagFor: (name: string) => Value | undefined;
  /** Its value from the environment, which loses to them. */
  readonly inputFor: (declaration: Section) => Value | undefined;
  /** Where a variable without a value gets one. */
  readonly holder: () => Value;
  readonly documents: Pick<Documents, 'at' | 'whyMissing'>;
}

/** A root's variables, from its var-files and the values that the user gave. */
export class RootVariables {
  /** The files that set a variable which has been asked for. */
  readonly consulted = new Set<string>();
  private readonly sources;

  constructor(
    private readonly evaluation: RootEvaluation,
    paths: readonly string[],
    private readonly launcher?: Launcher,
  ) {
    const { documents } = launcher ?? evaluation.library;
    this.sources = paths.toReversed().map((path) => {
      const file = documents.at(path);
      const [problem] = file?.problems ?? [];
      if (!file) evaluation.report(documents.whyMissing(path), topOf(path));
      else if (problem) evaluation.report(problem.message, placeIn(file, problem));
      return { path, file, values: file && argumentsIn(file, file) };
    });
  }

  valueOf(section: Section): Value {
    const name = firstLabelOf(section);
    return withVariable(section, this.evaluation, (variable) => {
      const given =
        this.fromCommand(section, variable) ?? this.fromFiles(section) ?? this.launcher?.inputFor(section);
      if (!given && !section.arguments.has('default')) {
        const site = siteAt(section.file, section.block);
        return variable.valueFor(gapAt(`The variable ${name} has no value.`, site, { kind: 'input', name }));
      }
      const last = this.sources[0]?.file;
      return variable.valueFor(given, this.launcher?.holder() ?? (last && holderFor(last, last)));
    });
  }

  /** As with `-var`, the text is code only if the variable has a type that needs it. */
  private fromCommand(section: Section, variable: Variable): Value | undefined {
    const name = firstLabelOf(section);
    const { values } = this.evaluation.inputs;
    const flag = Object.hasOwn(values, name) ? stringValue(values[name] ?? '') : this.launcher?.flagFor(name);
    if (flag?.kind !== 'string') return flag;
    const text = flag.value;
    const site = siteAt(section.file, section.block);
    const mark = markingAsFixed(
      site,
      `The value of ${name} was given by hand or by a flag, and is in no var-file.`,
    );
    if (!section.arguments.has('type') || isPrimitive(variable.type))
      return mark(site.node, stringValue(text));
    const { expression, problem } = parseExpression(text);
    if (problem)
      return gapAt(`The value given for ${name} is not valid. ${problem.message}`, site, {
        kind: 'input',
        name,
      });
    return this.evaluation.evaluate(expression, { ...emptyScope, mark }, () => site);
  }

  private fromFiles(section: Section): Value | undefined {
    const name = firstLabelOf(section);
    const unknown = (reason: string): Value =>
      gapAt(reason, siteAt(section.file, section.block), { kind: 'input', name });
    const doubt = doubtAbout(name, this.evaluation.inputs);
    if (doubt) {
      this.consulted.add(doubt.path);
      return unknown(doubt.reason);
    }
    for (const { path, file, values } of this.sources) {
      const argument = values?.get(name);
      if (!argument && file && (file.problems.length === 0 || !file.text.includes(name))) continue;
      this.consulted.add(path);
      return argument
        ? this.evaluation.valueOf(argument)
        : unknown(`${path} may set ${name}, but it cannot be read.`);
    }
    return undefined;
  }
}
