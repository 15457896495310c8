/** In columns and rows. */
export interface Size {
  width: number;
  height: number;
}

export interface ScreenProps {
  size: Size;
}

export const clamp = (value: number, least: number, most: number): number =>
  Math.max(Math.min(value, most), least);

/** Cuts a space into a top part of `height` rows, and the rest. */
export function splitRows(size: Size, height: number): [Size, Size] {
  return [
    { ...size, height },
    { ...size, height: size.height - height },
  ];
}
