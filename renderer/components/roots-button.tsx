import { Button } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { useUi } from '../store/ui';

/** Opens the inputs of a root, or of the first one. */
export function RootsButton({
  root = '',
  children,
}: {
  readonly root?: string;
  readonly children: string;
}): ReactElement {
  return (
    <Button size="small" onClick={() => useUi.setState({ openRoot: root })}>
      {children}
    </Button>
  );
}
