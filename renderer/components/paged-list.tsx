import { ChevronLeft16Regular, ChevronRight16Regular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { pathStartsWith, type JsonPath } from '../../shared/support/json';
import { useUi } from '../store/ui';
import { IconButton } from './icon-button';

const pageSize = 20;

interface Props<Item> {
  /** Of the list in the project. Being sent to one of its items turns to that item's page. */
  readonly path: JsonPath;
  readonly items: readonly Item[];
  readonly show: (item: Item, index: number) => ReactElement;
}

/** Hundreds of forms at once would make every keystroke slow. */
export function PagedList<Item>({ path, items, show }: Props<Item>): ReactElement {
  const [turnedTo, turnTo] = useState(0);
  const wanted = useUi(({ revealing }) =>
    revealing && pathStartsWith(revealing, path) ? revealing[path.length] : undefined,
  );
  if (typeof wanted === 'number' && Math.floor(wanted / pageSize) !== turnedTo)
    turnTo(Math.floor(wanted / pageSize));
  const lastPage = Math.max(0, Math.ceil(items.length / pageSize) - 1);
  const page = Math.min(turnedTo, lastPage);
  const first = page * pageSize;
  const shown = items.slice(first, first + pageSize);
  return (
    <>
      {lastPage > 0 && (
        <div className="row">
          <IconButton
            label="Previous page"
            size="small"
            icon={<ChevronLeft16Regular />}
            disabled={page === 0}
            onClick={() => turnTo(page - 1)}
          />
          <span className="muted small">
            {first + 1} to {first + shown.length} of {items.length}
          </span>
          <IconButton
            label="Next page"
            size="small"
            icon={<ChevronRight16Regular />}
            disabled={page === lastPage}
            onClick={() => turnTo(page + 1)}
          />
        </div>
      )}
      {shown.map((item, position) => show(item, first + position))}
    </>
  );
}
