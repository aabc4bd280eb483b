export { PageMissing as default } from '@/components/shell/page-missing'

export const metadata = { title: 'Not found' }
