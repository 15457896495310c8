import type { LucideIcon } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import styles from './menu.module.css';

export function Menu(props: {
  trigger: ReactElement;
  align?: 'start' | 'end';
  children: ReactNode;
}): ReactElement {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{props.trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className={styles.menu}
          align={props.align ?? 'start'}
          sideOffset={6}
          collisionPadding={8}
        >
          {props.children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

export function MenuItem(props: {
  icon?: LucideIcon;
  /** The key that does the same without the menu. */
  shortcut?: string;
  onSelect: () => void;
  children: ReactNode;
}): ReactElement {
  const { icon: Icon, shortcut, onSelect, children } = props;
  return (
    <DropdownMenu.Item className={styles.item} aria-keyshortcuts={shortcut} onSelect={onSelect}>
      {Icon && <Icon />}
      <span>{children}</span>
      {shortcut && <kbd aria-hidden>{shortcut}</kbd>}
    </DropdownMenu.Item>
  );
}

export function MenuNote({ children }: { children: ReactNode }): ReactElement {
  return <DropdownMenu.Label className={styles.note}>{children}</DropdownMenu.Label>;
}

export function MenuSeparator(): ReactElement {
  return <DropdownMenu.Separator className={styles.separator} />;
}
