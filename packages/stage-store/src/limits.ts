/** The largest body that a write accepts, in UTF-8 bytes. Larger bodies already in a store can still be read. */
export const MAX_BODY_BYTES = 1024 * 1024;
/** The largest data file or manifest. */
export const MAX_FILE_BYTES = 128 * 1024 * 1024;
/** The longest new id, title or name, in characters. */
export const MAX_NAME_LENGTH = 300;
/** The most text in the actor, reason, verification and commit of one change together. */
export const MAX_NOTE_LENGTH = 16_000;
/** How deep the values of unknown keys may nest. */
export const MAX_JSON_DEPTH = 100;
