export type Values = Record<string, unknown>;

const namesIn = (text: string): string[] => text.split(',').flatMap((name) => name.trim() || []);

/** Then it is sent as it came: reading it would split a name at its comma, or turn CRLF into LF. */
const isUntouched = ({ value, defaultValue }: HTMLInputElement): boolean =>
  value === defaultValue.replace(/\r\n?/g, '\n');

export function readValues(form: HTMLFormElement): Values {
  const values: Values = {};
  for (const control of form.querySelectorAll<HTMLInputElement>('[name]')) {
    const { name, type, value, required, validity } = control;
    const { json, names } = control.dataset;
    if (json) values[name] = JSON.parse(json);
    else if (type === 'checkbox') values[name] = control.checked;
    else if ('list' in control.dataset) values[name] = value.split(/[\s,]+/).filter(Boolean);
    else if (names) values[name] = isUntouched(control) ? JSON.parse(names) : namesIn(value);
    else if (type === 'textarea')
      values[name] = isUntouched(control) ? control.defaultValue : value;
    else if (value === '' && !required && !validity.badInput) continue;
    else values[name] = type === 'number' ? control.valueAsNumber : value;
  }
  return values;
}
