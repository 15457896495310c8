import type { Endpoint, ResponseOf } from '@parapet/core';
import type { ReactElement } from 'react';
import type { ZodType } from 'zod';
import { Badge } from './badge';
import { LinkButton } from './button';
import { SwitchField } from './form/fields';
import { Form } from './form/form';
import { Card, Muted, Row, Stack } from './layout';
import { toast } from './toast';
import { useMay, useViewer } from './viewer';

interface SwitchCardProps<E extends Endpoint> {
  title: string;
  description: string;
  link: { to: string; label: string };
  isOn: boolean;
  /** Its body is the one `field`. */
  endpoint: E;
  field: { name: string; label: string; hint: string };
  submit: string;
  saved: (settings: ResponseOf<E>) => string;
}

type Writing = Endpoint & { body: ZodType };

function Switch<E extends Writing>(props: SwitchCardProps<E>): ReactElement {
  const { isOn, endpoint, field, submit, saved } = props;
  const mayConfigure = useMay()(endpoint);
  if (useViewer().seesAll)
    return <Muted>Each organisation has its own switch. Choose one to change it.</Muted>;
  if (!mayConfigure) return <Muted>An administrator can change this.</Muted>;
  return (
    <Form
      key={String(isOn)}
      endpoint={endpoint}
      submit={submit}
      pending="Saving..."
      onDone={(settings) => toast({ title: saved(settings) })}
    >
      <SwitchField {...field} defaultChecked={isOn} />
    </Form>
  );
}

/** A critical feature that an administrator turns on or off for the organisation. */
export function SwitchCard<E extends Writing>(props: SwitchCardProps<E>): ReactElement {
  const { title, description, link, isOn } = props;
  return (
    <Card
      padded
      title={title}
      aside={
        <Row>
          <Badge label="CRITICAL" tone="critical" />
          <Badge label={isOn ? 'Enabled' : 'Disabled'} tone={isOn ? 'good' : 'neutral'} />
        </Row>
      }
    >
      <Stack>
        <p>{description}</p>
        <Row>
          <LinkButton small to={link.to}>
            {link.label}
          </LinkButton>
        </Row>
        <Switch {...props} />
      </Stack>
    </Card>
  );
}
