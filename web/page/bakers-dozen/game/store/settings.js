// Read and store the player's settings.

import { read, write } from "./storage.js";

const KEY = "bakers-dozen:2:settings"; // they are stored as in format 2

const DEFAULTS = {
  warnOfLoss: true,
  oneTap: true,
  autoFinish: true,
  autoPlay: false,
  fourColours: false,
  hideClock: false,
  sound: false,
  largeCards: false,
  theme: "device",
};

export const settings = () => ({ ...DEFAULTS, ...read(KEY) });
export const changeSetting = (name, value) => write(KEY, { ...settings(), [name]: value });
