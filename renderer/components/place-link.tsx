import { Link } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { Place } from '../../shared/support/place';
import { useUi } from '../store/ui';

/** Shows that line of the code in the preview. */
export function PlaceLink({ place: { file, line } }: { readonly place: Place }): ReactElement {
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
