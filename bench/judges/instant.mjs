export default async () => 'SAME';
