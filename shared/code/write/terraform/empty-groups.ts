import type { Node } from 'jsonc-parser';
import { jsonTreeOf } from '../../../evaluate/terraform/json-syntax';
import { applyEdits, editsFor } from '../../../syntax/json/edit';

const labelCounts = new Map([
  ['resource', 2],
  ['module', 1],
]);

interface Member {
  readonly holder: Node;
  readonly key: string | number;
  readonly value: Node;
}

function membersOf(holder: Node): Member[] {
  return (holder.children ?? []).map((child, index) => {
    const [name, value = child] = holder.type === 'object' ? (child.children ?? []) : [];
    return { holder, key: name ? String(name.value) : index, value };
  });
}

/** `labels` is how many levels of names lie between the member and its blocks. */
function emptyIn(member: Member, labels: number): Member[] {
  const { type, children } = member.value;
  if (labels === 0) return [];
  if (children?.length === 0) return [member];
  return membersOf(member.value).flatMap((each) => emptyIn(each, type === 'array' ? labels : labels - 1));
}

/** Terraform refuses a `.tf.json` with a group that has lost its last block, such as `"module": {}`. */
export function withoutEmptyGroups(text: string): string {
  const tree = jsonTreeOf(text);
  const groups = 'type' in tree ? membersOf(tree) : [];
  const [empty] = groups.flatMap((group) => emptyIn(group, labelCounts.get(String(group.key)) ?? 0));
  if (!empty) return text;
  const edits = editsFor(text, empty.holder, { kind: 'put', key: empty.key, json: undefined });
  const pruned = applyEdits(text, edits);
  return pruned === text ? text : withoutEmptyGroups(pruned);
}
