export const operatorPath = (secret: string): string => `/?token=${secret}`;

export const teacherPath = (secret: string, language?: string): string =>
  `/mark?${language ? `lang=${language}&` : ''}token=${secret}`;
