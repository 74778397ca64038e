import { argumentOf } from '../../syntax/hcl/query';
import { dottedNameOf, keysOf } from '../../syntax/hcl/references';
import type { Expression } from '../../syntax/hcl/syntax';
import { traversalsFeeding } from '../tree/definitions';
import { inputsOf, isRepeated, named, type Declaration, type Module, type ModuleCall } from '../tree/module';
import type { ModuleTree } from '../tree/tree';
import { codeIn } from './blocks';
import { shapeOf } from './type-code';

/** An output of one module call that reaches an input of another. */
export interface Wire {
  readonly from: string;
  readonly output: string;
  readonly to: string;
  readonly input: string;
}

function outputsBehind(module: Module, expression: Expression): Pick<Wire, 'from' | 'output'>[] {
  const found = new Map<string, Pick<Wire, 'from' | 'output'>>();
  for (const [root, name, ...rest] of traversalsFeeding(module, [expression]).map(keysOf)) {
    const call = root === 'module' ? named(module.calls, String(name)) : undefined;
    if (!call) continue;
    const output = String(rest[Number(isRepeated(call))] ?? 'all outputs');
    found.set(`${call.name} ${output}`, { from: call.name, output });
  }
  return [...found.values()];
}

/** Directly or through locals. */
export function wiresOf(module: Module): Wire[] {
  return module.calls.flatMap((call) =>
    inputsOf(call).flatMap(({ name, value }) =>
      outputsBehind(module, value).map((source) => ({ ...source, to: call.name, input: name })),
    ),
  );
}

/** The calls in rows, each below all that feed it. */
export function rowsOf(names: readonly string[], wires: readonly Wire[]): string[][] {
  const rows: string[][] = [];
  const waiting = new Set(names);
  while (waiting.size > 0) {
    const blocked = new Set(
      wires.filter(({ from, to }) => from !== to && waiting.has(from)).map(({ to }) => to),
    );
    const free = [...waiting].filter((name) => !blocked.has(name));
    // Calls that feed each other share the last row.
    rows.push(free.length > 0 ? free : [...waiting]);
    for (const name of rows.at(-1) ?? []) waiting.delete(name);
  }
  return rows;
}

/** What the other calls can give an input. A whole resource is offered by its ID and name too, where text is wanted. */
export function offersFor(tree: ModuleTree, module: Module, call: ModuleCall, input: Declaration): string[] {
  const wanted = shapeOf(codeIn(input, 'type'));
  const wantsTexts = 'element' in wanted && wanted.kind !== 'map' && wanted.element === 'string';
  return module.calls.flatMap((other) => {
    const brick = other === call || isRepeated(other) ? undefined : tree.calleeOf(other);
    return (brick?.outputs ?? []).flatMap(({ name, block }) => {
      const output = `module.${other.name}.${name}`;
      const address = dottedNameOf(argumentOf(block, 'value'));
      const resource = brick?.resources.find((each) => each.address === address && !isRepeated(each));
      if (!resource || !(wantsTexts || wanted.kind === 'string')) return output;
      if (wantsTexts) return `[${output}.id]`;
      return [
        `${output}.id`,
        ...['name', 'location']
          .filter((each) => argumentOf(resource.block, each))
          .map((each) => `${output}.${each}`),
      ];
    });
  });
}
