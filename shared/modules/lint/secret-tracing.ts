import { rememberingEach } from '../../support/remember';
import {
  argumentOf,
  attributesOf,
  childrenOf,
  codeOf,
  isFalse,
  plainText,
  unwrapped,
} from '../../syntax/hcl/query';
import type { Expression } from '../../syntax/hcl/syntax';
import {
  isRepeated,
  type Declaration,
  type Module,
  type ModuleCall,
  type Placed,
  type Resource,
} from '../tree/module';
import type { ModuleTree } from '../tree/tree';
import { scopeOf } from './scope';
import { at, inside, perhaps, resultOf, secretPathsOf, soundsSecret, whole, type Secret } from './secret';

// Past these, secrets go unreported instead of taking time without end.
const mostSecrets = 64;
const deepest = 400;

export function isSensitive({ block }: Placed): boolean {
  const flag = argumentOf(block, 'sensitive');
  return flag !== undefined && !isFalse(flag);
}

type Bindings = ReadonlyMap<string | null, readonly Secret[]>;

/** Follows secrets through the modules of one tree, as Terraform follows its sensitive marks. */
class Tracer {
  private readonly known = new Map<Declaration, readonly Secret[]>();
  private depth = 0;

  constructor(private readonly tree: ModuleTree) {}

  ofOutput(module: Module, output: Declaration): readonly Secret[] {
    return this.once(output, () => this.of(module, argumentOf(output.block, 'value')));
  }

  private once(declaration: Declaration, find: () => readonly Secret[]): readonly Secret[] {
    if (!this.known.has(declaration)) {
      // Set first, so that a cycle ends.
      this.known.set(declaration, []);
      this.known.set(declaration, find());
    }
    return this.known.get(declaration) ?? [];
  }

  private ofResource(module: Module, resource: Resource): Secret[] {
    const { address, name, block } = resource;
    const own = secretPathsOf(address.slice(0, -name.length - 1)).map((path) => ({
      path: path.split('.'),
      origin: `${address}.${path.replaceAll('.*', '')}`,
      isMarked: true,
    }));
    const given = attributesOf(block)
      .filter((each) => !/^(count|for_each|depends_on|provider|sensitive_body|.*_wo)$/.test(each.name))
      .flatMap((each) => inside(each.name, this.of(module, each.value)))
      // Which of its arguments are secrets is for the schema to say, not for a variable's name.
      .filter(({ isMarked }) => isMarked);
    return isRepeated(resource) ? inside('*', [...own, ...given]) : [...own, ...given];
  }

  private ofCall(call: ModuleCall): Secret[] {
    const callee = this.tree.calleeOf(call);
    const found = (callee?.outputs ?? []).flatMap((output) => {
      const carried = callee && !isSensitive(output) ? this.ofOutput(callee, output) : undefined;
      // The Brick's own secrets are named by the output that they leave through.
      const origin = `module.${call.name}.${output.name}`;
      return inside(output.name, carried?.map((secret) => ({ ...secret, origin })) ?? whole(origin, true));
    });
    return isRepeated(call) ? inside('*', found) : found;
  }

  /** Undefined when the module declares no such thing. */
  private ofAddress(module: Module, address: string): readonly Secret[] | undefined {
    const { variables, locals, resources, calls } = scopeOf(module);
    const [variable, local, resource, call] = [
      variables.get(address),
      locals.get(address),
      resources.get(address),
      calls.get(address),
    ];
    if (local) return this.once(local, () => this.of(module, local.attribute.value));
    if (resource) return this.once(resource, () => this.ofResource(module, resource));
    if (call) return this.once(call, () => this.ofCall(call));
    if (!variable) return undefined;
    if (isSensitive(variable)) return whole(address, true);
    const type = argumentOf(variable.block, 'type');
    const isText = !type || codeOf(variable.file, type).replaceAll('"', '') === 'string';
    return isText && soundsSecret(variable.name) ? whole(address, false) : [];
  }

  private of(module: Module, node: Expression | undefined, bound: Bindings = new Map()): readonly Secret[] {
    if (!node || this.depth > deepest) return [];
    this.depth++;
    const found = this.ofNode(module, unwrapped(node), bound);
    this.depth--;
    return found.slice(0, mostSecrets);
  }

  private ofNode(module: Module, node: Expression, bound: Bindings): readonly Secret[] {
    const of = (child: Expression | undefined, names = bound): readonly Secret[] =>
      this.of(module, child, names);
    switch (node.kind) {
      case 'variable':
        return bound.get(node.name) ?? [];
      case 'element':
        return bound.get('*') ?? [];
      case 'member': {
        const [root = '', ...rest] = namesOf(node);
        const declared =
          root && !bound.has(root) ? this.ofAddress(module, [root, ...rest].join('.')) : undefined;
        const found = declared ?? at(node.name, of(node.target));
        return !declared && found.length === 0 && soundsSecret(node.name) ? whole(node.name, false) : found;
      }
      case 'index':
        return at(plainText(node.key), of(node.target));
      case 'splat': {
        const target = of(node.target);
        const items = target.some(({ path }) => path[0] === '*') ? at(undefined, target) : target;
        return inside('*', of(node.each, new Map([...bound, ['*', items]])));
      }
      case 'tuple':
        return inside(
          '*',
          node.items.flatMap((item) => of(item)),
        );
      case 'object':
        return node.entries.flatMap(({ key, value }) => inside(plainText(key) ?? '*', of(value)));
      case 'for':
      case 'templateFor': {
        const names: Bindings = new Map([
          ...bound,
          [node.keyName, []],
          [node.valueName, at(undefined, of(node.collection))],
        ]);
        if (node.kind === 'templateFor') return node.parts.flatMap((part) => of(part, names));
        const values = inside('*', of(node.value, names));
        return node.groups ? inside('*', values) : values;
      }
      case 'conditional':
        return perhaps([...of(node.whenTrue), ...of(node.whenFalse)]);
      case 'templateIf':
        return perhaps([...node.whenTrue, ...node.whenFalse].flatMap((part) => of(part)));
      case 'template':
      case 'interpolation':
        return childrenOf(node).flatMap((child) => of(child));
      case 'call':
        return resultOf(
          node,
          node.args.map((arg) => of(arg)),
        );
      default:
        return [];
    }
  }
}

/** `a.b` or `a.b.c`, which may be an address. Empty for anything else. */
function namesOf({ target, name }: Expression<'member'>): string[] {
  if (target.kind === 'variable') return [target.name, name];
  return target.kind === 'member' && target.target.kind === 'variable'
    ? [target.target.name, target.name, name]
    : [];
}

const tracerOf = rememberingEach((tree: ModuleTree) => new Tracer(tree));

/** The secrets in an output's value, whether or not it is marked sensitive. */
export function secretsOf(tree: ModuleTree, module: Module, output: Declaration): readonly Secret[] {
  return tracerOf(tree).ofOutput(module, output);
}

/** Whether marking the output changes nothing for callers: it has none, or Terraform hides the whole value anyway. */
export function isSensitiveAlready(tree: ModuleTree, module: Module, output: Declaration): boolean {
  const secrets = secretsOf(tree, module, output);
  return tree.roleOf(module) === 'deployment'
    ? secrets.length > 0
    : secrets.some(({ path, isMarked }) => isMarked && path.length === 0);
}
