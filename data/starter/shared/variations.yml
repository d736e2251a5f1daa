# Both take the usual table: extreme 6, high 15 and small 20, each a chance in percent.
hurried:
  description: There is no time to measure twice.
unclean:
  description: Something else always gets into the pot.
