"""What every cog needs: replies, forms, the routing of buttons, jobs, and sending once."""
