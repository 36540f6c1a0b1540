hidden: private
who: private
