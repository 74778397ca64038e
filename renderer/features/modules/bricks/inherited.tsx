import type { ReactElement } from 'react';
import { inheritedFloors, taggedResources } from '../../../../shared/modules/design/inheritance';
import { counted } from '../../../../shared/support/words';
import { Section } from '../../../components/field';
import type { TabProps } from '../props';

const mostResourcesShown = 40;

export function InheritedFloors({ tree, module }: TabProps): ReactElement {
  const unread = [module, ...tree.below(module)].flatMap(({ calls }) =>
    calls.filter((call) => !tree.calleeOf(call)),
  );
  const floors = inheritedFloors(tree, module);
  return (
    <Section title="Inherited versions">
      {floors.length + unread.length === 0 && <p className="hint">These Bricks set no minimum versions.</p>}
      <table className="facts">
        <tbody>
          {floors.map(({ of, version, setBy }) => (
            <tr key={of}>
              <th scope="row">{of}</th>
              <td>
                <code>{`>= ${version}`}</code>
              </td>
              <td className="muted small wrapping">required by {setBy.name}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {unread.length > 0 && (
        <p className="hint">
          The code of {counted(unread.length, 'Brick')} has not been read, and may require higher versions.
        </p>
      )}
    </Section>
  );
}

export function InheritedTags({ tree, module }: TabProps): ReactElement {
  const { resources, isWhole } = taggedResources(tree, module);
  return (
    <Section title="Tags on each resource">
      {resources.length === 0 && <p className="hint">No resource in these Bricks has a tags argument.</p>}
      {resources.slice(0, mostResourcesShown).map(({ address, tags }) => (
        <div key={address} className="stack tight" role="group" aria-label={`Tags of ${address}`}>
          <code className="wrapping">{address}</code>
          <ul className="row wrap">
            {tags.map(({ key, value }, index) => (
              <li key={index} className={`tag-chip ${key === null ? 'muted' : ''}`}>
                {key === null ? `and ${value}` : `${key} = ${value}`}
              </li>
            ))}
          </ul>
        </div>
      ))}
      {(!isWhole || resources.length > mostResourcesShown) && (
        <p className="hint">Not all resources are listed. Open one of the called modules to see the rest.</p>
      )}
    </Section>
  );
}
