import { isAlias, isMap, isScalar, parseDocument, Scalar, type ParsedNode, type YAMLMap } from 'yaml';
import type { JsonKey } from '../../../support/json';
import { rememberingLastOfEach } from '../../../support/remember';
import { checkDepth, weightOf, type Budget } from '../../../syntax/budget';
import { lineNumberAt, type DataNode } from '../../../syntax/data';
import { yamlEditsFor, type Member } from '../../../syntax/yaml/edit';
import { resolvePlain, type Resolved } from '../../../syntax/yaml/scalars';
import { asString } from '../convert';
import { EncodedText } from '../decode';
import { fail, known, NotKnown } from '../failure';
import { asDefault } from '../marks';
import { parseNumber } from '../number';
import { gapMark } from '../text';
import { toJson } from '../to-json';
import { boolValue, gapIn, nullValue, objectValue, stringValue, tupleValue, unknownValue } from '../value';
import type { Value } from '../value-model';
import { givesValue, type BuiltIns } from './define';

/** The window reads a root again at each key, and most keys leave most files as they were. */
const parsed = rememberingLastOfEach((_: object, text: string) =>
  parseDocument(text, {
    schema: 'failsafe',
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: 'error',
    resolveKnownTags: false,
  }),
);

const coreTag = /^tag:yaml\.org,2002:(str|binary|int|float|bool|null|timestamp|map|seq)$/;

function valueFor(resolved: Resolved): Value {
  if (resolved === null) return nullValue();
  if (typeof resolved === 'object') return parseNumber(resolved.digits) ?? fail('a number is not valid.');
  return typeof resolved === 'string' ? stringValue(resolved) : boolValue(resolved);
}

/** What a collection has, gathered while it is read. */
interface Gathered {
  readonly members: Map<JsonKey, Member>;
  readonly inherited: Set<JsonKey>;
}

/**
 * Whatever comes through an alias is marked as a default. An edit then writes it where the alias stands,
 * and leaves the other users of the anchor as they are.
 */
class YamlReader {
  private readonly anchors = new Map<string, Value | undefined>();

  constructor(
    private readonly text: EncodedText,
    private readonly budget: Budget,
  ) {}

  read(node: ParsedNode, home: DataNode['home'], depth: number): Value {
    checkDepth(depth);
    if (node.tag !== undefined && !coreTag.test(node.tag))
      this.failAt(node, `the tag ${node.tag} is not supported`);
    const gathered: Gathered = { members: new Map(), inherited: new Set() };
    const anchor = isAlias(node) ? undefined : node.anchor;
    if (anchor !== undefined) this.anchors.set(anchor, undefined);
    const scalar = isScalar(node) ? this.scalar(node) : undefined;
    const [start, end] = node.range;
    const written: DataNode = {
      start,
      end,
      textStart: start + Number(/["']/.test(this.text.flat.charAt(start))),
      spelling: scalar?.kind === 'string' || scalar?.kind === 'number' ? scalar.kind : undefined,
      home,
      editsFor: (change) =>
        yamlEditsFor(this.text.flat, { node, ...gathered, json: () => toJson(value) }, change),
    };
    const value: Value = scalar
      ? this.text.marked(scalar, written)
      : this.compound(node, written, gathered, depth);
    if (anchor !== undefined) this.anchors.set(anchor, value);
    return value;
  }

  private failAt({ range: [start] }: ParsedNode, reason: string): never {
    return fail(`on line ${lineNumberAt(this.text.flat, start)}, ${reason}.`);
  }

  private scalar({ source, type, tag = '', range: [start, end] }: Scalar.Parsed): Value {
    const isText = type !== Scalar.PLAIN || /:(str|binary)$/.test(tag);
    if (tag.endsWith(':null')) return nullValue();
    if (!isText && !source.includes(gapMark)) return valueFor(resolvePlain(source));
    const text = this.text.stringAt({ start, end }, source);
    // Without quotes, an unknown text may also spell a number or a list. A reference's ID cannot.
    return isText || source !== gapMark || text.kind !== 'unknown' || text.isPresent
      ? text
      : unknownValue(text);
  }

  private compound(node: ParsedNode, written: DataNode, gathered: Gathered, depth: number): Value {
    if (isMap(node)) return this.mapping(node, written, gathered, depth);
    if (!isAlias(node)) {
      const items = 'items' in node ? node.items : [];
      for (const [key, item] of items.entries()) gathered.members.set(key, item);
      return this.text.marked(
        tupleValue(items.map((item, key) => this.read(item, { holder: written, key }, depth + 1))),
        written,
      );
    }
    const target = this.anchors.get(node.source) ?? this.failAt(node, `no anchor ${node.source} is complete`);
    // Each of its parts is marked anew.
    this.budget.spend(weightOf(target));
    if (gapIn(target)) return target;
    if (!('entries' in target))
      return 'items' in target
        ? asDefault(target, this.text.marked(nullValue(), written))
        : this.text.marked(target, written);
    return this.withInherited(new Map(), target.entries, written, gathered);
  }

  private withInherited(
    own: ReadonlyMap<string, Value>,
    inherited: ReadonlyMap<string, Value>,
    written: DataNode,
    gathered: Gathered,
  ): Value {
    const holder = this.text.marked(objectValue(own), written);
    if (inherited.size === 0) return holder;
    for (const key of inherited.keys()) gathered.inherited.add(key);
    const defaults = Array.from(
      inherited,
      ([key, value]) => [key, gapIn(value) ? value : asDefault(value, holder, key)] as const,
    );
    return this.text.marked(objectValue([...defaults, ...own]), written);
  }

  private mapping(node: YAMLMap.Parsed, holder: DataNode, gathered: Gathered, depth: number): Value {
    const [own, inherited] = [new Map<string, Value>(), new Map<string, Value>()];
    for (const pair of node.items) {
      const key = asString(this.read(pair.key, undefined, depth + 1), 'a key');
      const value = pair.value ? this.read(pair.value, { holder, key }, depth + 1) : nullValue();
      if (key !== '<<') {
        own.set(key, value);
        gathered.members.set(key, pair);
        continue;
      }
      for (const [name, member] of this.merged(value, pair.key)) {
        // In Terraform, unlike in YAML, a merge also wins over the keys above it.
        own.delete(name);
        gathered.members.delete(name);
        inherited.set(name, member);
      }
    }
    return this.withInherited(own, inherited, holder, gathered);
  }

  private merged(given: Value, at: ParsedNode): (readonly [string, Value])[] {
    const value = known(given);
    const entries = ('items' in value ? value.items : [value]).flatMap((each) => {
      const mapping = known(each);
      return 'entries' in mapping ? [...mapping.entries] : this.failAt(at, 'only a mapping can be merged');
    });
    if (new Map(entries).size < entries.length)
      throw new NotKnown('The mappings in a list after << have a key in common. Give each a << of its own.');
    return entries;
  }
}

function decodeYaml(given: Value, budget: Budget): Value {
  const text = new EncodedText(given);
  if (text.flat === gapMark) known(given);
  // The library takes as long for three characters as a plain step takes.
  budget.spend(text.flat.length / 3);
  const {
    contents,
    errors: [error],
  } = parsed(given.site?.file ?? given, text.flat);
  if (error?.code === 'MULTIPLE_DOCS') fail('the text has more than one document.');
  if (error?.code === 'RESOURCE_EXHAUSTION') checkDepth(Infinity);
  // Terraform's parser lets some of these pass, so `try` must not take them for failures.
  if (error)
    throw new NotKnown(
      `The YAML cannot be read on line ${lineNumberAt(text.flat, error.pos[0])}: ${error.message}.`,
    );
  return contents
    ? new YamlReader(text, budget).read(contents, undefined, 0)
    : fail('the text has no document.');
}

export const yamlFunctions: BuiltIns = {
  yamldecode: givesValue(1, (args) => decodeYaml(args.text(0), args.budget)),
};
