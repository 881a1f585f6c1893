export const bot = ({ level }) => ({ say: level });
