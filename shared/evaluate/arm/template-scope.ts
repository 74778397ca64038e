import type { TreeEditor } from '../../modules/tree/editor';
import { withValueAt, type Json, type JsonPath } from '../../support/json';
import { once } from '../../support/remember';
import { quoted } from '../../support/words';
import { Unknown } from '../datum';
import { pathAsWritten } from '../datum-paths';
import { placeIn } from './assign';
import type { TemplateBudget } from './budget';
import { constrained } from './constraints';
import { expand } from './expand';
import { fromGiven } from './given';
import type { TemplateScope } from './scope';
import { asDeclared, inKeyVault } from './secrets';
import {
  child,
  datumOf,
  deferred,
  entriesOf,
  fixed,
  isKnown,
  itemsOf,
  Members,
  textAt,
  type NamedValue,
  type TemplateValue,
  type ValueSlot,
} from './value';

/** What a deployment passes to a template's parameters. */
export interface TemplateArguments {
  readonly valueOf: (name: string, declaration: TemplateValue) => TemplateValue | undefined;
  /** This is where a parameter that is passed no value would be given one. */
  readonly slotFor?: ((name: string) => ValueSlot) | undefined;
  /** The user can supply what is missing, as only a root's parameters can be. */
  readonly isOpen?: boolean;
}

/** Reads the `{ "name": { "value": … } }` form of parameter files and nested deployments. */
export function passedValue(parameters: TemplateValue | undefined, name: string): TemplateValue | undefined {
  const holder = [parameters, child(parameters, name)].find((each) => each?.content() instanceof Unknown);
  const unknown = holder?.content();
  if (holder && unknown instanceof Unknown) return fixed(unknown, holder.place(), unknown.reason);
  const secret = child(parameters, name, 'reference');
  return secret ? inKeyVault(name, secret.place()) : child(parameters, name, 'value');
}

/** A default whose changes go to the deployment's own parameters, so that the template's other users keep it. */
function overridable(fallback: TemplateValue, slot: ValueSlot, budget: TemplateBudget): TemplateValue {
  const known = datumOf(fallback, budget);
  if (!isKnown(known)) return fallback;
  const assign = (path: JsonPath, json: Json | undefined) => (editor: TreeEditor) =>
    slot.write(editor, withValueAt(known, pathAsWritten(known ?? null, path), json) ?? null);
  return fromGiven({
    value: known,
    placeOf: (path) => placeIn(fallback, path),
    assign,
    whyFixed: () => slot.whyFixed(),
  });
}

interface Parameter {
  readonly name: string;
  readonly declaration: TemplateValue;
  /** Its default, worked out. */
  readonly fallback: TemplateValue | undefined;
}

function parameterValue(
  { name, declaration, fallback }: Parameter,
  args: TemplateArguments,
  budget: TemplateBudget,
): TemplateValue {
  const passed = args.valueOf(name, declaration);
  if (passed && !(fallback && passed.content() === null)) return passed;
  const slot = args.slotFor?.(name);
  if (fallback) return slot ? overridable(fallback, slot, budget) : fallback;
  const place = declaration.place();
  const reason = `The parameter ${quoted(name)} has no value.`;
  const isNullable = child(declaration, 'nullable')?.content() === true;
  const content = isNullable
    ? null
    : new Unknown(reason, place, args.isOpen ? { kind: 'input', name } : { kind: 'other' });
  return { ...fixed(content, place, `${reason} Give it one in a parameter file.`), ...slot };
}

export function parameterOf(
  parameter: Parameter,
  args: TemplateArguments,
  budget: TemplateBudget,
): TemplateValue {
  const { name, declaration } = parameter;
  const value = deferred(() => asDeclared(parameterValue(parameter, args, budget), name, declaration));
  return constrained(value, name, declaration);
}

function ownFunctions(template: TemplateValue): Members {
  return new Members(
    itemsOf(child(template, 'functions')).flatMap((group) =>
      entriesOf(child(group, 'members')).map(([name, definition]): NamedValue => [
        `${textAt(group, 'namespace')}.${name}`,
        definition,
      ]),
    ),
  );
}

export function templateScope(
  template: TemplateValue,
  args: TemplateArguments,
  budget: TemplateBudget,
  surroundings?: Pick<TemplateScope, 'target' | 'outputsOf'>,
): TemplateScope {
  const parameters = new Members(
    entriesOf(child(template, 'parameters')).map(([name, declaration]) => {
      const written = child(declaration, 'defaultValue');
      const fallback = written && deferred(() => expand(written, scope));
      return [name, parameterOf({ name, declaration, fallback }, args, budget)];
    }),
  );
  const variables = once(() => {
    const written = child(template, 'variables');
    return written && expand(written, scope);
  });
  const functions = ownFunctions(template);
  const scope: TemplateScope = {
    ...surroundings,
    budget,
    loops: [],
    parameter: (name) => parameters.get(name),
    variable: (name) => child(variables(), name),
    definitionOf: (name) => functions.get(name),
    callOwn(name, values) {
      const names = itemsOf(child(functions.get(name), 'parameters')).map((each) =>
        textAt(each, 'name')?.toLowerCase(),
      );
      const output = child(functions.get(name), 'output', 'value');
      return (
        output &&
        expand(output, { ...scope, parameter: (wanted) => values[names.indexOf(wanted.toLowerCase())] })
      );
    },
  };
  return scope;
}
