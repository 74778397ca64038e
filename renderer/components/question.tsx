import {
  Button,
  Dialog,
  DialogActions,
  DialogBody,
  DialogContent,
  DialogSurface,
  DialogTitle,
} from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import { useReturnedFocus } from './return-focus';

interface Props {
  readonly title: string;
  readonly children: ReactNode;
  readonly actions: ReactNode;
  readonly isWide?: boolean | 'very' | undefined;
  /** Without it, the question must be answered. */
  readonly onCancel?: () => void;
  readonly cancelLabel?: string;
  /** The first action loses nothing, so it may have the first focus. */
  readonly isSafe?: boolean;
}

/** The first focus goes to a field, or else to the text. On a button or a checkbox, a stray key would answer. */
function takeFirstFocus(content: HTMLElement | null): void {
  const first = content?.querySelector('button, a[href], input, select, textarea, summary, [tabindex="0"]');
  if (content && (!first || first.matches('button, a, summary, [type=checkbox], [type=radio]')))
    content.tabIndex = 0;
}

export function Question({
  title,
  children,
  actions,
  isWide,
  onCancel,
  cancelLabel = 'Cancel',
  isSafe,
}: Props): ReactElement {
  useReturnedFocus();
  return (
    <Dialog open modalType="alert" onOpenChange={onCancel}>
      <DialogSurface style={isWide ? { maxWidth: isWide === 'very' ? 1040 : 860 } : undefined}>
        <DialogBody>
          <DialogTitle>{title}</DialogTitle>
          <DialogContent className="stack" ref={isSafe ? undefined : takeFirstFocus}>
            {children}
          </DialogContent>
          <DialogActions fluid>
            {actions}
            {onCancel && <Button onClick={onCancel}>{cancelLabel}</Button>}
          </DialogActions>
        </DialogBody>
      </DialogSurface>
    </Dialog>
  );
}
