/** What a build reads and a hook watches for changes, under a project or under the home folder. */
export const ASKFIRST_FOLDER = '.askfirst';
export const CONFIG_FILE = `${ASKFIRST_FOLDER}/config.json`;
export const RULES_FOLDER = `${ASKFIRST_FOLDER}/rules`;
