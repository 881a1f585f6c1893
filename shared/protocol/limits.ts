export const MAX_NAME_LENGTH = 40;
export const MAX_REQUEST_BYTES = 16 * 1024;
export const MAX_SIGNAL_BYTES = 1024;
export const MAX_UPDATES_PER_PAGE = 1000;
export const TOKEN_LENGTH = { min: 22, max: 128 };
