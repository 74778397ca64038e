import { memberOf } from '../../../evaluate/terraform/access';
import { asString } from '../../../evaluate/terraform/convert';
import { fail, NotKnown } from '../../../evaluate/terraform/failure';
import { stringType } from '../../../evaluate/terraform/type';
import { objectValue, stringValue, unknownValue } from '../../../evaluate/terraform/value';
import type { ExpressionSite, UnknownValue as Gap, Value } from '../../../evaluate/terraform/value-model';
import type { Departure } from '../../../evaluate/timeline';
import { limits, pastLimit } from '../../../support/limits';
import { routeBetween } from '../../../support/paths';
import { quote } from '../../../syntax/hcl/print';
import { BlockBody, type Surroundings } from './body';
import { addressOf, firstLabelOf, type Configuration } from './configuration';
import { siteAt } from './documents';
import { orUnknown, type RootEvaluation } from './evaluation';
import { absolutePath, callOutside, rendered } from './outside';
import { computed, deferredObject, instancesValue, resourceValue } from './references';
import { referentOf } from './referents';
import { noBindings, repetitionOf, type Bindings, type Repetition, type Iteration } from './repetition';
import { asDeclared } from './secrets';
import type { Argument, Section } from './section';
import { callsItself } from './survey';
import { timeAttribute } from './time-resources';
import { gapAt } from './unknowns';
import { childVariable } from './variables';

/** One instance of a resource, a data source or a module call. */
export interface BlockInstance {
  readonly address: string;
  readonly module: ModuleInstance;
  readonly body: BlockBody;
  readonly turn: Iteration;
  readonly doubt: Gap | undefined;
  /** Its own, or that of the module that holds it. */
  readonly departure: Departure | undefined;
}

/** A module as one call makes it, or the root. Each value in it is worked out once, when it is first read. */
export class ModuleInstance implements Surroundings {
  private readonly values = new Map<string, Value | undefined>();
  private readonly expansions = new Map<
    Section,
    { repetition: Repetition; instances: readonly BlockInstance[] }
  >();
  private readonly children = new Map<BlockInstance, ModuleInstance | undefined>();

  constructor(
    readonly evaluation: RootEvaluation,
    readonly configuration: Configuration,
    private readonly variable: (declaration: Section) => Value,
    readonly call?: BlockInstance,
  ) {}

  valueOf(argument: Argument, bindings: Bindings = noBindings): Value {
    const { file, attribute } = argument;
    return this.evaluation.valueOf(argument, {
      lookup: (root, name) => {
        const bound = bindings.get(root);
        if (bound) return name === undefined ? bound : memberOf(bound, name);
        return this.lookup(root, name ?? fail(`There is no ${root} here.`), { file, node: attribute.value });
      },
      call: (name, args, node) => callOutside(name, args, { file, node }, this.evaluation),
    });
  }

  instancesOf(section: Section): readonly BlockInstance[] {
    return this.expansionOf(section).instances;
  }

  calleeOf(call: Section): Configuration | undefined {
    return this.evaluation.library.calleeOf(this.configuration, call, this.keyOf(call));
  }

  /** Undefined if the module has no such output. */
  output(name: string): Value | undefined {
    return this.configuration.declared.has(`output.${name}`) ? this.named(`output.${name}`) : undefined;
  }

  /** The key by which Terraform lists the download of a call in this module. */
  private keyOf(call: Section): string {
    const outer = this.call?.module.keyOf(this.call.body.section);
    return outer === undefined ? firstLabelOf(call) : `${outer}.${firstLabelOf(call)}`;
  }

  /** Undefined if its code is not at hand, or it is past a limit. */
  childOf(call: BlockInstance): ModuleInstance | undefined {
    if (!this.children.has(call)) this.children.set(call, this.makeChild(call));
    return this.children.get(call);
  }

  private makeChild(call: BlockInstance): ModuleInstance | undefined {
    const { evaluation } = this;
    const { section } = call.body;
    const callee = this.calleeOf(section);
    if (!callee) return undefined;
    const refusal = this.refusalOf(callee);
    if (refusal) {
      evaluation.giveUp(refusal, siteAt(section.file, section.block));
      return undefined;
    }
    const variable = (declaration: Section): Value =>
      childVariable(declaration, section, call.body.value(firstLabelOf(declaration)), evaluation);
    return new ModuleInstance(evaluation, callee, variable, call);
  }

  private refusalOf(callee: Configuration, depth = 1): string | undefined {
    if (this.configuration === callee) return callsItself(callee);
    if (depth > limits.chain) return pastLimit(limits.chain, 'modules inside each other');
    if (this.call) return this.call.module.refusalOf(callee, depth + 1);
    return this.evaluation.allowance.refusalOf(1);
  }

  private expansionOf(section: Section): { repetition: Repetition; instances: readonly BlockInstance[] } {
    const remembered = this.expansions.get(section);
    if (remembered) return remembered;
    const repetition = repetitionOf(
      section,
      this.evaluation,
      (argument) => this.valueOf(argument),
      this.call?.departure?.from,
    );
    const address = (this.call ? `${this.call.address}.` : '') + addressOf(section.block);
    const instances = repetition.turns.map((turn) => ({
      address:
        turn.key === undefined
          ? address
          : `${address}[${typeof turn.key === 'string' ? quote(turn.key) : turn.key}]`,
      module: this,
      body: new BlockBody(section, this, turn.bindings),
      turn,
      doubt: repetition.doubt ?? this.call?.doubt,
      departure: turn.departure ?? this.call?.departure,
    }));
    this.expansions.set(section, { repetition, instances });
    return { repetition, instances };
  }

  private lookup(root: string, name: string, site: ExpressionSite): Value {
    if (root === 'path') return this.path(name, site);
    if (root === 'terraform') return this.workspace(name, site);
    if (root !== 'data') return this.named(`${root}.${name}`);
    const member = (key: Value): Value => this.named(`data.${name}.${asString(key, 'The name')}`);
    return { ...unknownValue(`data.${name} needs a name after it.`), deferred: { member } };
  }

  /** A name that is missing is no error for `try` to catch: it may be in a file that cannot be read. */
  private named(address: string): Value {
    const { declared, locals } = this.configuration;
    const local = address.startsWith('local.') ? locals.get(address.slice('local.'.length)) : undefined;
    const { evaluation, values } = this;
    if (local) {
      const value = evaluation.clock.once(values, address, () => this.valueOf(local));
      return value ?? evaluation.cycleAt(address, siteAt(local.file, local.attribute));
    }
    const section = declared.get(address);
    if (!section) throw new NotKnown(`${address} is not declared in this module.`);
    const site = siteAt(section.file, section.block);
    const value = evaluation.clock.once(values, address, () => orUnknown(site, () => this.declared(section)));
    return value ?? evaluation.cycleAt(address, site);
  }

  private declared(section: Section): Value {
    const { type } = section.block;
    if (type === 'variable') return asDeclared(this.variable(section), section, this.call?.address);
    if (type === 'output') {
      const value = this.valueOf(section.arguments.get('value') ?? fail('This output has no value.'));
      return asDeclared(value, section, this.call?.address);
    }
    const { repetition, instances } = this.expansionOf(section);
    return instancesValue(
      repetition,
      instances.map((each) =>
        type === 'module'
          ? this.outputsOf(each)
          : resourceValue(
              each.body,
              each.address,
              (name) => this.special(each.body, name),
              (path) => referentOf(each, path),
            ),
      ),
      this.evaluation.clock,
    );
  }

  private outputsOf(call: BlockInstance): Value {
    const { file, block } = call.body.section;
    const subject = { address: call.address, site: siteAt(file, block) };
    const child = this.childOf(call);
    if (!child)
      return computed({ ...subject, explanation: 'comes from a module whose code is not at hand.' }, []);
    const { declared, problems } = child.configuration;
    const names = [...declared.values()].filter((each) => each.block.type === 'output').map(firstLabelOf);
    const output = (name: string): Value =>
      problems.length > 0 || declared.has(`output.${name}`)
        ? child.named(`output.${name}`)
        : fail(`${call.address} has no output ${name}.`);
    return deferredObject(
      { ...subject, explanation: 'is used as a whole.' },
      [],
      output,
      names,
      problems.length === 0,
    );
  }

  /** The attributes that a provider works out from the arguments alone. */
  private special(body: BlockBody, name: string): Value | undefined {
    const template =
      firstLabelOf(body.section) === 'template_file' && name === 'rendered' && body.value('template');
    if (!template) return timeAttribute(body, name);
    return rendered(
      template,
      body.mapping('vars') ?? objectValue([]),
      siteAt(body.section.file, body.section.block),
      this.evaluation,
    );
  }

  private path(name: string, site: ExpressionSite): Value {
    const { root } = this.evaluation;
    if (name === 'cwd') return absolutePath(root, site);
    if (name !== 'root' && name !== 'module') fail(`There is no path.${name}.`);
    const route = routeBetween(root, name === 'root' ? root : this.configuration.folder);
    return stringValue(route.replace(/^\.\//, '') || '.');
  }

  private workspace(name: string, site: ExpressionSite): Value {
    if (name !== 'workspace' && name !== 'env')
      throw new NotKnown(`terraform.${name} is not known until Terraform runs.`);
    const input = 'terraform.workspace';
    const given = this.evaluation.inputs.values[input];
    if (given !== undefined) return stringValue(given);
    return gapAt(
      'The workspace is chosen when Terraform runs.',
      site,
      { kind: 'input', name: input },
      stringType,
    );
  }
}
