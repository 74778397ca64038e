import { Link } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { useUi, type ShownPlace } from '../store/ui';

/** Shows that line of the code in the preview. */
export function PlaceLink({ place: { file, line } }: { readonly place: ShownPlace }): ReactElement {
  return (
    <Link
      as="button"
      inline
      className="place-link"
      onClick={() => useUi.setState({ shownPlace: { file, line } })}
    >
      {`${file}:${line}`}
    </Link>
  );
}
